# How notes say what the ICD says. Written by a language model from general medical usage, and not
# checked by a clinician. Each entry is `the ICD's wording: other ways to say it`, so that it serves
# ICD-9 and ICD-10 alike. Abbreviations with several common meanings (MS, PE, RA, CA) are left out.

abbreviations:
  abdominal aortic aneurysm: aaa
  acute kidney failure: aki, arf, acute kidney injury, acute renal failure
  acute lymphoblastic leukemia: acute lymphocytic leukemia
  acute myeloblastic leukemia: aml, acute myeloid leukemia
  acute myocardial infarction: ami, mi, stemi, nstemi, heart attack, myocardial infarction
  acute respiratory distress syndrome: ards
  acute upper respiratory infection: uri, urti, upper respiratory tract infection
  amyotrophic lateral sclerosis: als
  atherosclerotic heart disease: cad, coronary artery disease, coronary disease
  coronary atherosclerosis: cad, coronary artery disease
  atrial fibrillation: af, afib, a-fib, a fib
  attention-deficit hyperactivity disorder: adhd
  benign prostatic hyperplasia: bph
  chronic ischemic heart disease: ihd, ischemic heart disease
  chronic kidney disease: ckd, crf
  chronic lymphocytic leukemia: cll
  chronic myeloid leukemia: cml
  chronic obstructive pulmonary disease: copd, copd exacerbation
  chronic airway obstruction: copd, chronic obstructive pulmonary disease
  congestive heart failure: chf
  cytomegaloviral disease: cmv, cytomegalovirus
  deep vein thrombosis: dvt, deep venous thrombosis
  disseminated intravascular coagulation: dic
  end stage renal disease: esrd
  essential hypertension: htn, hypertension, arterial hypertension, aht
  gastro-esophageal reflux disease: gerd, gord, acid reflux, gastroesophageal reflux
  esophageal reflux: gerd, gastroesophageal reflux disease
  gastrointestinal hemorrhage: gi bleed, gib, ugib, gastrointestinal bleeding, digestive bleeding
  generalized anxiety disorder: gad
  heart failure: hf, hfref, hfpef, cardiac failure
  human immunodeficiency virus disease: hiv, aids, hiv infection
  hyperlipidemia: hld, dyslipidemia
  irritable bowel syndrome: ibs
  liver cell carcinoma: hcc, hepatocarcinoma
  depressive disorder: mdd, major depression, major depressive disorder
  myelodysplastic syndrome: mds
  nonalcoholic steatohepatitis: nash
  non-hodgkin lymphoma: nhl
  obsessive-compulsive disorder: ocd
  obstructive sleep apnea: osa, osas
  peripheral vascular disease: pvd, peripheral arterial disease, peripheral artery disease
  polycystic ovarian syndrome: pcos
  post-traumatic stress disorder: ptsd
  shortness of breath: sob, breathlessness, short of breath
  stroke: cva, cerebrovascular accident, ischemic stroke
  subarachnoid hemorrhage: sah
  supraventricular tachycardia: svt
  systemic lupus erythematosus: sle, lupus
  transient cerebral ischemic attack: tia, transient ischemic attack
  respiratory tuberculosis: tb, tuberculosis
  pulmonary tuberculosis: tb, tuberculosis
  type 1 diabetes mellitus: t1dm, dm1, type 1 diabetes, diabetes mellitus type 1, type i diabetes
  type 2 diabetes mellitus: t2dm, dm2, niddm, type 2 diabetes, diabetes mellitus type 2, type ii diabetes
  diabetes: dm, diabetes mellitus, diabetic
  diabetes mellitus: dm, diabetes, diabetic
  urinary tract infection: uti, urinary infection
  ventricular tachycardia: vt
  viral hepatitis b: hbv, hepatitis b
  viral hepatitis c: hcv, hepatitis c

# Whole phrases that the ICD's tabular list words differently.
phrases:
  abnormal weight loss: weight loss, loss of weight
  alcohol abuse: heavy drinking, alcohol misuse
  alcohol dependence: alcoholism, chronic alcoholism
  anorexia: loss of appetite, poor appetite, hyporexia
  anxiety disorder: anxiety
  calculus of gallbladder: gallstones
  calculus of kidney: kidney stones, renal lithiasis
  cerebral infarction: stroke
  convulsions: seizure, seizures
  cramp and spasm: cramps, muscle spasm
  dizziness and giddiness: dizziness, dizzy, vertigo
  dorsalgia: back pain
  dyspnea: breathing difficulty, respiratory distress
  enlarged lymph nodes: lymphadenopathy, adenopathy, adenopathies
  epistaxis: nosebleed
  fever: febrile, pyrexia, feverish
  hearing loss: hypoacusis, deaf
  hematuria: blood in the urine
  generalized hyperhidrosis: sweating, sweats, diaphoresis
  hypotension: low blood pressure, hypotensive
  influenza: flu
  malaise and fatigue: fatigue, tiredness, malaise
  nausea and vomiting: nausea, vomiting
  nicotine dependence: smoker, smoking, smokes
  tobacco use disorder: smoker, smoking
  obesity: obese
  osteoarthritis: degenerative joint disease, arthrosis
  pain in joint: joint pain, arthralgia
  pruritus: itching, itch
  pure hypercholesterolemia: hypercholesterolemia, high cholesterol
  rash and nonspecific skin eruption: rash, skin rash, exanthema
  retention of urine: urinary retention
  syncope and collapse: syncope, fainting, loss of consciousness
  visual loss: loss of vision, decreased visual acuity
  wheezing: wheeze

# Words that may be swapped inside any phrase.
words:
  secondary malignant neoplasm: metastasis, metastases, metastatic cancer
  malignant neoplasm: cancer, carcinoma, adenocarcinoma, malignant tumor
  benign neoplasm: benign tumor, adenoma
  neoplasm of unspecified behavior: tumor, neoplasm, neoplasia
  calculus: stone, lithiasis
  hemorrhage: bleeding
  enlargement: enlarged
  bladder: vesical
  bone: osseous
  brain: cerebral
  breast: mammary
  bronchus and lung: lung, pulmonary
  colon: colonic
  esophagus: esophageal
  eye: ocular
  eyelid: palpebral
  heart: cardiac
  intestine: intestinal, bowel
  kidney: renal
  larynx: laryngeal
  liver: hepatic
  lung: pulmonary
  ovary: ovarian
  pancreas: pancreatic
  penis: penile
  peritoneum: peritoneal
  prostate: prostatic
  rectum: rectal
  renal: kidney
  skin: cutaneous
  spleen: splenic
  stomach: gastric
  testis: testicular, testicle
  ureter: ureteral
  urethra: urethral
  uterus: uterine
