# What notes call the conditions of an ICD-10-CM category, where the tabular list has other words.
# Written by a language model from general medical usage, and not checked by a clinician.

A01: typhoid, salmonella typhi
A02: salmonellosis, salmonella, salmonella enteritidis
A03: shigella
A04: clostridium difficile colitis, c diff, pseudomembranous colitis, campylobacter, bacterial enteritis
A06: amoebiasis, entamoeba histolytica, amoebic abscess
A07: giardia, cryptosporidium
A08: viral gastroenteritis, rotavirus, norovirus
A09: infectious diarrhea, infectious gastroenteritis
A15: tuberculous, mycobacterium tuberculosis, pulmonary tb, tuberculous pleurisy
A17: tuberculous meningitis, tuberculoma
A18: pott disease, scrofula, renal tuberculosis, genitourinary tuberculosis, tuberculous lymphadenitis, intestinal tuberculosis, ocular tuberculosis
A19: disseminated tuberculosis, miliary tb
A23: brucella, malta fever
A27: leptospira, weil disease
A28: bartonella henselae, cat scratch, pasteurella
A30: hansen disease, lepromatous
A31: atypical mycobacteria, mycobacterium avium, mycobacteriosis
A32: listeria, listeria monocytogenes
A37: pertussis, bordetella
A39: meningococcemia, neisseria meningitidis
A40: pneumococcal sepsis, streptococcal septicemia
A41: septicemia, septic, urosepsis, septic state
A42: actinomyces
A43: nocardia
A48: legionella, legionellosis, toxic shock
A49: bacterial infection, staphylococcal infection, streptococcal infection, mycoplasma
A52: neurosyphilis, tertiary syphilis
A53: lues, luetic, treponema pallidum
A54: gonorrhea, gonococcus
A60: genital herpes
A63: condyloma, condylomata acuminata, genital warts
A64: sexually transmitted infection, venereal disease
A69: borrelia, borreliosis, lyme
A74: chlamydia
A77: boutonneuse fever, rickettsia conorii
A78: coxiella, coxiella burnetii
A79: rickettsia
A81: prion disease, progressive multifocal leukoencephalopathy
B00: herpes, hsv, herpetic, cold sores, herpetic keratitis, herpetic encephalitis
B01: chicken pox
B02: shingles, herpes zoster, postherpetic neuralgia
B07: wart, verruca
B15: hepatitis a, hav
B18: chronic hepatitis c, chronic hepatitis b, chronic hcv infection
B19: viral hepatitis, hcv infection, hbv infection
B25: cmv infection, cytomegalovirus infection, cmv retinitis
B26: epidemic parotitis
B27: mononucleosis, epstein-barr virus, ebv
B34: viral infection, viral illness, virosis, parvovirus, adenovirus
B35: ringworm, tinea, onychomycosis
B37: candida, candida albicans, thrush, candidemia, moniliasis
B39: histoplasma
B44: aspergillus, aspergilloma, aspergillus fumigatus
B45: cryptococcus, cryptococcal meningitis
B46: mucor, rhizopus
B49: fungal infection, fungemia
B50: plasmodium falciparum
B54: paludism
B55: leishmania, kala azar
B57: trypanosoma cruzi, chagas
B58: toxoplasma
B59: pneumocystis, pneumocystis jirovecii, pneumocystis carinii
B60: acanthamoeba
B65: schistosoma, bilharzia
B67: hydatid cyst, hydatidosis, echinococcus, hydatid disease
B69: neurocysticercosis
B77: ascaris
B78: strongyloides
B81: anisakis
B83: toxocara, toxocariasis
B89: parasitosis, parasitic infection
B95: staphylococcus aureus, mrsa, streptococcus, enterococcus, enterococcus faecalis, staphylococcus epidermidis, streptococcus pneumoniae, streptococcus viridans, pneumococcus
B96: escherichia coli, e. coli, klebsiella, pseudomonas, pseudomonas aeruginosa, proteus mirabilis, helicobacter pylori, h. pylori, haemophilus influenzae, bacteroides, enterobacter, acinetobacter, serratia
B97: papillomavirus, hpv, respiratory syncytial virus
B99: infection, infectious process, superinfection
C02: tongue cancer, lingual carcinoma, squamous cell carcinoma of the tongue
C04: carcinoma of the floor of the mouth
C06: oral cancer, carcinoma of the oral cavity
C07: parotid carcinoma
C11: nasopharyngeal carcinoma, cavum carcinoma
C15: esophageal squamous cell carcinoma
C16: gastric neoplasm, linitis plastica, signet ring gastric adenocarcinoma
C17: duodenal adenocarcinoma
C18: sigmoid adenocarcinoma, sigmoid cancer, cecal carcinoma, adenocarcinoma of the colon
C19: colorectal cancer, colorectal carcinoma
C20: adenocarcinoma of the rectum
C22: hepatoma, hepatocellular carcinoma, cholangiocarcinoma, hepatoblastoma
C24: ampulloma, klatskin tumor, ampullary carcinoma
C25: adenocarcinoma of the pancreas, cancer of the pancreatic head
C32: glottic carcinoma, supraglottic carcinoma, carcinoma of the larynx
C34: bronchogenic carcinoma, non-small cell lung cancer, nsclc, small cell lung carcinoma, pancoast tumor
C37: thymic carcinoma, malignant thymoma
C41: osteosarcoma, chondrosarcoma, ewing sarcoma, chordoma
C43: melanoma, nodular melanoma, lentigo maligna melanoma
C44: basal cell carcinoma, basalioma, cutaneous squamous cell carcinoma, dermatofibrosarcoma, sebaceous carcinoma
C47: malignant schwannoma, malignant peripheral nerve sheath tumor
C48: retroperitoneal sarcoma, retroperitoneal liposarcoma
C49: sarcoma, liposarcoma, leiomyosarcoma, rhabdomyosarcoma, angiosarcoma, fibrosarcoma, synovial sarcoma, malignant fibrous histiocytoma, gist, gastrointestinal stromal tumor
C50: infiltrating ductal carcinoma, invasive ductal carcinoma, invasive lobular carcinoma
C53: cervical cancer, carcinoma of the cervix
C54: endometrial cancer, endometrial adenocarcinoma
C56: ovarian cystadenocarcinoma, dysgerminoma
C60: squamous cell carcinoma of the penis
C61: adenocarcinoma of the prostate
C62: seminoma, embryonal carcinoma, testicular germ cell tumor, yolk sac tumor
C64: renal cell carcinoma, hypernephroma, clear cell renal carcinoma, wilms tumor, nephroblastoma, chromophobe carcinoma
C65: urothelial carcinoma of the renal pelvis
C67: urothelial carcinoma of the bladder, transitional cell carcinoma of the bladder
C69: choroidal melanoma, retinoblastoma, uveal melanoma
C71: glioblastoma, glioma, astrocytoma, medulloblastoma, oligodendroglioma, ependymoma
C73: papillary thyroid carcinoma, medullary thyroid carcinoma, follicular thyroid carcinoma
C74: neuroblastoma, adrenocortical carcinoma, adrenal carcinoma
C77: lymph node metastases, nodal metastasis, metastatic adenopathy, metastatic lymph nodes, lymph node involvement
C78: liver metastases, lung metastases, pleural metastases, peritoneal carcinomatosis, peritoneal implants, carcinomatous lymphangitis
C79: metastasis, metastases, metastatic disease, bone metastases, brain metastases, adrenal metastasis, skin metastases, meningeal carcinomatosis
C7A: neuroendocrine carcinoma, malignant carcinoid
C80: carcinomatosis, cancer of unknown primary
C81: hodgkin disease, reed-sternberg
C83: diffuse large b-cell lymphoma, dlbcl, burkitt, mantle cell lymphoma
C84: t-cell lymphoma, anaplastic large cell lymphoma, sezary syndrome
C85: lymphoma, b-cell lymphoma
C88: malt lymphoma, waldenstrom
C90: myeloma, plasmacytoma
C92: promyelocytic leukemia, granulocytic sarcoma, chloroma
C96: langerhans cell histiocytosis, histiocytosis x, eosinophilic granuloma
D09: carcinoma in situ
D11: pleomorphic adenoma, warthin tumor
D12: colonic adenoma, tubular adenoma, villous adenoma, adenomatous polyp, familial adenomatous polyposis
D13: hepatic adenoma, insulinoma
D15: atrial myxoma, cardiac myxoma
D16: osteoma, osteochondroma, enchondroma, ameloblastoma, odontoma, osteoblastoma, keratocyst
D17: lipoma, angiomyolipoma, myelolipoma, fibrolipoma
D18: angioma, cavernoma, cystic hygroma, cavernous hemangioma
D21: leiomyoma, fibroma, myxoma
D22: nevus, nevi, mole
D24: fibroadenoma
D25: fibroids, uterine myoma, myomatous uterus
D27: ovarian cystadenoma, ovarian teratoma, ovarian dermoid cyst
D30: oncocytoma, bladder papilloma
D32: meningioma
D33: acoustic neuroma, vestibular schwannoma
D35: pheochromocytoma, pituitary adenoma, prolactinoma, macroadenoma, adrenal adenoma, parathyroid adenoma
D36: schwannoma, neurofibroma, neurinoma, ganglioneuroma, neurilemmoma, benign tumor
D3A: carcinoid, neuroendocrine tumor
D44: paraganglioma, craniopharyngioma
D47: monoclonal gammopathy, mgus, thrombocythemia, mastocytosis, castleman disease, myeloproliferative syndrome, lymphoproliferative syndrome
D48: desmoid tumor, teratoma, giant cell tumor, solitary fibrous tumor, phyllodes tumor
D49: tumor, neoplasm, neoplasia, neoformation, tumoral lesion, neoplastic process
D50: microcytic anemia, ferropenic anemia, hypochromic anemia
D51: pernicious anemia
D53: megaloblastic anemia, macrocytic anemia
D57: drepanocytosis, sickle cell anemia
D58: hemolytic anemia, spherocytosis
D59: autoimmune hemolytic anemia, hemolytic uremic syndrome, paroxysmal nocturnal hemoglobinuria
D61: pancytopenia, bone marrow aplasia, medullary aplasia, myelosuppression
D64: anemia, anemic, normocytic anemia, normochromic anemia, anemization
D66: hemophilia, hemophilia a
D68: coagulopathy, coagulation disorder, antiphospholipid syndrome, factor v leiden, thrombophilia, lupus anticoagulant, hypercoagulability, von willebrand
D69: thrombopenia, low platelets, plaquetopenia, itp, henoch-schonlein purpura, purpuric lesions
D70: neutropenic, febrile neutropenia
D72: leukocytosis, leucocytosis, leukopenia, lymphopenia, lymphocytosis, neutrophilia, hypereosinophilia, monocytosis
D73: splenic infarction, splenic abscess, splenic cyst
D75: thrombocytosis, polycythemia, erythrocytosis, polyglobulia, macrocytosis, myelofibrosis
D76: hemophagocytic syndrome, rosai-dorfman, xanthogranuloma, histiocytosis
D80: iga deficiency, hypogammaglobulinemia
D84: immunosuppression, immunosuppressed, immunocompromised
D86: sarcoid, lofgren syndrome
D89: hypergammaglobulinemia, graft versus host disease, cryoglobulins
E03: hypothyroid, myxedema
E04: goiter, goitre, thyroid nodule, multinodular goiter
E05: hyperthyroid, graves disease, basedow, thyrotoxic
E06: hashimoto
E10: juvenile diabetes, insulin-dependent diabetes
E11: diabetic retinopathy, diabetic nephropathy, diabetic neuropathy, diabetic foot, diabetic macular edema, non-insulin-dependent diabetes
E16: hypoglycemic, hyperinsulinism, zollinger-ellison
E21: parathyroid hyperplasia
E22: siadh, hyperprolactinemia, acromegalic
E23: panhypopituitarism, growth hormone deficiency, hypogonadotropic hypogonadism
E24: cushing, cushingoid, hypercortisolism
E26: conn syndrome, bartter syndrome, gitelman syndrome
E27: adrenal insufficiency, addison, adrenal mass, adrenal hemorrhage, adrenal incidentaloma
E29: hypogonadism, testosterone deficiency
E43: severe malnutrition
E46: malnourished, undernutrition, hypoproteinemic malnutrition
E51: wernicke encephalopathy
E53: vitamin b12 deficiency, folate deficiency, folic acid deficiency
E55: hypovitaminosis d, rickets
E61: ferropenia
E66: morbid obesity, morbidly obese
E72: homocystinuria, cystinuria, hyperammonemia, hyperhomocysteinemia
E74: pompe disease, mcardle disease, glycogenosis
E75: fabry, gaucher, niemann-pick
E78: dyslipemia, hyperlipemia, hypertriglyceridemia
E79: high uric acid
E80: hyperbilirubinemia, gilbert syndrome
E83: hypercalcemia, hypocalcemia, hypomagnesemia, hypophosphatemia, hyperphosphatemia, wilson disease, hypercalciuria, nephrocalcinosis, calciphylaxis, calcinosis, iron overload
E84: mucoviscidosis
E85: amyloid, amyloid deposits
E86: dehydrated, hypovolemic
E87: hyponatremia, hypernatremia, hypokalemia, hyperkalemia, hypopotassemia, metabolic acidosis, lactic acidosis, respiratory acidosis, metabolic alkalosis, electrolyte disturbance, volume overload
E88: hypoalbuminemia, hypoproteinemia, lipodystrophy, tumor lysis, alpha-1 antitrypsin deficiency, lipomatosis, insulin resistance
F03: demented, senile dementia
F05: confusional syndrome, acute confusional state
F10: alcoholic, enolism, ethylism, drinker, alcohol intake, alcohol withdrawal, delirium tremens
F11: heroin, heroin addiction, opiate dependence, methadone program
F12: marijuana, hashish, cannabis use
F14: cocaine use, cocaine user
F15: amphetamines, methamphetamine
F17: cigarettes a day, pack-years, tobacco habit, tabagism, active smoker
F19: drug addiction, drug abuse, intravenous drug user, drug addict, polydrug use
F20: schizophrenic
F22: delusions, delusional ideas, paranoia
F29: psychotic, psychotic episode
F31: manic-depressive, bipolar
F32: depressive syndrome, depressed mood, depressive symptoms
F41: anxious, panic attacks, anxious-depressive syndrome, anxiety crisis
F43: adaptive disorder
F50: bulimia, binge eating
F60: borderline personality
F79: mental retardation, oligophrenia, intellectual disability
F84: autism, asperger, autism spectrum disorder
G00: pneumococcal meningitis, purulent meningitis
G03: arachnoiditis, aseptic meningitis, pachymeningitis
G04: meningoencephalitis, myelitis, encephalomyelitis
G06: brain abscess, cerebral abscess, epidural abscess, subdural empyema
G08: cavernous sinus thrombosis, cerebral venous sinus thrombosis
G20: parkinson, parkinsonism
G24: blepharospasm, dyskinesia
G25: myoclonus, essential tremor, restless legs, chorea, extrapyramidal symptoms
G30: alzheimer
G31: cerebral atrophy, cortical atrophy, mild cognitive impairment, lewy body dementia, frontotemporal dementia
G37: demyelination, demyelinating disease, transverse myelitis
G40: epileptic, epileptic seizures, status epilepticus, tonic-clonic seizures, partial seizures
G43: migraines, hemicrania
G45: amaurosis fugax
G47: sleep apnea, insomnia, somnipathy, hypersomnia
G50: trigeminal pain, tic douloureux
G51: facial paralysis, facial palsy, facial paresis, hemifacial spasm
G56: carpal tunnel
G60: charcot-marie-tooth
G61: guillain-barre, polyradiculoneuritis
G62: neuropathy, peripheral neuropathy, polyneuritis
G70: myasthenia, myasthenic
G71: duchenne, steinert disease, myotonic dystrophy
G72: myopathic
G81: hemiparesis, hemiparetic
G82: paraparesis, tetraparesis, tetraplegia, paraplegic
G83: paresis, monoparesis, cauda equina
G89: chronic pain, postoperative pain, cancer pain
G90: horner syndrome, dysautonomia, complex regional pain syndrome
G91: hydrocephaly
G93: encephalopathy, cerebral edema, intracranial hypertension, arachnoid cyst, brain death, pseudotumor cerebri, anoxic encephalopathy, brain herniation
G95: myelopathy, spinal cord compression, medullary compression, syrinx
G96: csf leak, cerebrospinal fluid fistula
H00: stye
H02: ptosis, palpebral ptosis, eyelid edema, palpebral edema, eyelid retraction, trichiasis, xanthelasma
H04: tearing, epiphora, dry eye, dacryocystitis, lacrimation
H05: proptosis, exophthalmos, enophthalmos, orbital cellulitis, orbital pseudotumor
H11: conjunctival hyperemia, chemosis, subconjunctival hemorrhage, hyposphagma, symblepharon, conjunctival injection
H15: episcleritis, scleromalacia
H16: corneal ulcer, corneal abscess, punctate keratitis, corneal neovascularization, corneal perforation, corneal infiltrate
H17: leukoma, corneal opacity, corneal haze
H18: corneal edema, keratoconus, bullous keratopathy, keratopathy, corneal dystrophy, descemet folds, corneal ectasia
H20: uveitis, anterior uveitis, iritis, hypopyon
H21: hyphema, synechiae, posterior synechiae, rubeosis iridis, iris atrophy
H26: cataracts, lens opacity, capsular opacification
H27: lens subluxation, lens dislocation, aphakic
H30: chorioretinitis, choroiditis, retinitis, posterior uveitis, pars planitis
H31: choroidal detachment, chorioretinal scar, chorioretinal atrophy, choroidal rupture
H33: retinal detachment, retinal tear, detached retina
H34: central retinal vein occlusion, retinal artery occlusion, retinal vein thrombosis
H35: retinopathy, macular edema, maculopathy, macular degeneration, retinal hemorrhages, epiretinal membrane, macular hole, retinitis pigmentosa, central serous chorioretinopathy, drusen, retinal vasculitis, choroidal neovascularization, angioid streaks
H40: ocular hypertension, raised intraocular pressure, glaucomatous
H43: vitreous hemorrhage, hemovitreous, floaters, myodesopsia, vitritis, posterior vitreous detachment
H44: endophthalmitis, panuveitis, phthisis bulbi, ocular hypotony, pathological myopia
H46: papillitis, optic neuropathy, retrobulbar neuritis
H47: papilledema, optic disc edema, optic atrophy, papillary pallor, ischemic optic neuropathy
H49: ophthalmoplegia, sixth nerve palsy, third nerve palsy, oculomotor paralysis
H50: squint, esotropia, exotropia, hypertropia
H52: myopia, myopic, astigmatism, hyperopia, presbyopia, anisometropia
H53: diplopia, double vision, blurred vision, photophobia, scotoma, metamorphopsia, amblyopia, hemianopsia, photopsia, visual field defect, dyschromatopsia
H54: amaurosis, vision loss, low vision, loss of visual acuity
H57: eye pain, ocular pain, mydriasis, miosis, anisocoria, red eye, afferent pupillary defect
H60: swimmer's ear
H66: otitis, ear infection
H81: meniere, positional vertigo, vestibular neuritis
H90: sensorineural deafness, sensorineural hearing loss
H91: deafness, hard of hearing
H92: earache, ear pain, otorrhea, otorrhagia
H93: ringing in the ears, acouphenes
I05: mitral stenosis
I07: tricuspid regurgitation, tricuspid insufficiency
I10: hypertensive, high blood pressure
I12: nephroangiosclerosis, hypertensive nephropathy, nephrosclerosis
I16: hypertensive emergency
I20: angina, angor, unstable angina
I24: acute coronary syndrome
I25: ischemic cardiopathy, ischemic cardiomyopathy, old myocardial infarction, three-vessel disease, coronary stenosis, coronary atheromatosis
I26: pulmonary thromboembolism, pulmonary infarction
I27: pulmonary hypertension, pulmonary arterial hypertension, cor pulmonale
I31: pericardial effusion, tamponade, constrictive pericarditis, hemopericardium
I33: infective endocarditis, bacterial endocarditis, valvular vegetation
I34: mitral regurgitation, mitral insufficiency, mitral prolapse
I35: aortic stenosis, aortic regurgitation, aortic insufficiency
I38: valvulopathy, valvular heart disease
I42: dilated cardiomyopathy, hypertrophic cardiomyopathy, myocardiopathy
I44: av block, complete heart block, left bundle branch block, lbbb
I45: right bundle branch block, rbbb, long qt, wolff-parkinson-white
I46: cardiorespiratory arrest, asystole, cardiopulmonary arrest, pulseless electrical activity
I47: atrial tachycardia, torsade de pointes
I48: atrial flutter, auricular fibrillation
I49: arrhythmia, extrasystoles, ventricular fibrillation, sick sinus syndrome, premature beats
I50: cardiac insufficiency, ventricular failure, cardiac decompensation
I51: cardiomegaly, left ventricular hypertrophy, cardiopathy, heart disease, ventricular dysfunction, intracardiac thrombus, takotsubo, ventricular dilatation
I61: cerebral hemorrhage, intraparenchymal hematoma, hemorrhagic stroke, intraventricular hemorrhage
I62: subdural hematoma, intracranial hemorrhage
I63: cerebral infarct, lacunar infarct, ictus
I65: carotid stenosis, carotid occlusion
I67: cerebral aneurysm, cerebral ischemia, leukoencephalopathy, moyamoya, cerebrovascular disease
I70: arteriosclerosis, atheromatosis, atheromatous plaques, renal artery stenosis
I71: aortic dissection, thoracic aneurysm, aortic aneurysm
I72: aneurysm, pseudoaneurysm, aneurysmal dilatation
I73: raynaud, intermittent claudication, peripheral arteriopathy, buerger disease, acrocyanosis
I74: arterial thrombosis, arterial embolism, leriche syndrome
I77: arteriovenous fistula, vasculitis, arteritis, aortitis, fibromuscular dysplasia, arterial stenosis
I78: telangiectasias, rendu-osler-weber, spider veins
I80: thrombophlebitis
I81: portal thrombosis, portal cavernomatosis
I82: thrombosis, venous thrombosis, thrombus, budd-chiari, vena cava thrombosis, renal vein thrombosis
I83: varicose veins, varicose ulcer
I85: variceal bleeding
I86: varicocele, gastric varices
I87: venous insufficiency, superior vena cava syndrome, venous stasis
I88: adenitis, mesenteric adenitis
I89: lymphedema, lymphangiectasia, lymphocele, chylous ascites
I95: orthostatic hypotension, arterial hypotension
I96: necrosis, gangrenous, necrotic tissue
J00: common cold, coryza, catarrh
J02: sore throat, pharyngotonsillitis
J03: amygdalitis
J06: catarrhal symptoms, upper airway infection
J15: bacterial pneumonia
J18: bronchopneumonia, pneumonic condensation, pulmonary consolidation, community-acquired pneumonia, nosocomial pneumonia
J22: lower respiratory tract infection, chest infection
J30: hay fever, pollinosis, allergic rhinoconjunctivitis
J32: maxillary sinusitis, pansinusitis, oroantral fistula
J33: nasal polyposis
J34: nasal obstruction, rhinorrhea, septal deviation, septal perforation, mucocele of the sinus
J35: tonsillar hypertrophy, adenoid hypertrophy
J38: vocal cord paralysis, laryngeal edema, laryngospasm, glottic edema
J39: retropharyngeal abscess, tracheal stenosis
J43: emphysematous, pulmonary bullae
J44: chronic obstructive bronchopathy, obstructive lung disease
J45: asthmatic, bronchial asthma, bronchial hyperreactivity
J47: bronchiectases
J62: silicosis
J69: aspiration pneumonia, bronchoaspiration
J81: acute lung edema
J84: pulmonary fibrosis, interstitial lung disease, interstitial pneumonia, organizing pneumonia, lymphangioleiomyomatosis
J85: lung abscess
J86: empyema, bronchopleural fistula
J90: pleural effusion, pleural fluid
J93: tension pneumothorax
J94: hemothorax, chylothorax, hydrothorax, hydropneumothorax
J96: respiratory insufficiency, ventilatory failure
J98: atelectasis, bronchospasm, pneumomediastinum, mediastinitis, respiratory infection, lung disease, diaphragmatic paralysis
K00: agenesis of teeth, supernumerary tooth, hypodontia
K01: impacted tooth, retained tooth, included third molar
K02: caries, tooth decay, carious
K03: root resorption, dental calculus
K04: periapical abscess, radicular cyst, pulp necrosis, dental abscess, periapical lesion
K05: periodontal disease, pericoronitis, periodontal pockets
K06: gingival hyperplasia, epulis, gingival recession, gingival enlargement
K08: edentulous, edentulism, toothache, tooth loss, tooth mobility, alveolar ridge atrophy
K09: dentigerous cyst, odontogenic cyst, follicular cyst of the jaw
K11: xerostomia, sialadenitis, parotitis, ranula, sialorrhea, salivary mucocele, salivary fistula
K12: oral ulcers, aphthae, aphthous ulcers, mucositis, ludwig angina
K13: leukoplakia, cheilitis, oral lesion
K14: macroglossia, tongue ulcer, glossodynia
K21: reflux esophagitis, reflux disease
K22: barrett esophagus, achalasia, esophageal stenosis, esophageal perforation, mallory-weiss, zenker diverticulum, esophageal ulcer
K25: stomach ulcer, antral ulcer
K26: bulbar ulcer
K27: peptic ulcer disease
K29: duodenitis, atrophic gastritis, erosive gastritis
K30: indigestion
K31: gastroparesis, pyloric stenosis, gastric polyp, duodenal stenosis, gastric outlet obstruction, gastric dilatation, gastropathy
K35: perforated appendicitis, appendiceal abscess
K40: inguinoscrotal hernia, groin hernia
K43: eventration, incisional hernia
K44: hiatal hernia, hiatus hernia
K46: internal hernia
K50: crohn, terminal ileitis
K51: ulcerative pancolitis, ulcerative proctitis
K52: colitis, enteritis, gastroenteritis, ileitis, inflammatory bowel disease, enterocolitis, chronic diarrhea
K55: mesenteric ischemia, ischemic colitis, intestinal ischemia, angiodysplasia, intestinal necrosis, mesenteric thrombosis
K56: bowel obstruction, intestinal occlusion, subocclusion, ileus, volvulus, intestinal invagination, fecaloma
K57: diverticulosis, diverticulitis, diverticula, diverticulum
K59: constipated, megacolon, ogilvie syndrome
K60: anal fissure, perianal fistula
K61: perianal abscess, ischiorectal abscess
K62: rectal bleeding, rectorrhagia, proctitis, rectal prolapse, rectal polyp, proctalgia, rectal ulcer
K63: colon polyps, intestinal perforation, enterocutaneous fistula, bowel perforation, pneumatosis intestinalis
K64: piles
K65: intra-abdominal abscess, subphrenic abscess, spontaneous bacterial peritonitis, mesenteric panniculitis
K66: hemoperitoneum, adhesions, pneumoperitoneum
K68: psoas abscess, retroperitoneal hematoma, retroperitoneal abscess
K70: alcoholic cirrhosis, enolic liver disease, alcoholic hepatopathy
K71: hepatotoxicity, toxic hepatitis, drug-induced liver injury
K72: liver failure, hepatic insufficiency, fulminant hepatitis
K74: cirrhosis, cirrhotic, liver fibrosis, primary biliary cholangitis
K75: hepatitis, liver abscess, autoimmune hepatitis, steatohepatitis
K76: hepatic steatosis, fatty liver, portal hypertension, hepatopathy, liver disease, hepatic cyst, hepatic encephalopathy, hepatorenal syndrome, focal nodular hyperplasia
K80: choledocholithiasis, biliary colic, biliary lithiasis, gallbladder stones
K82: gallbladder hydrops, gallbladder polyp, gallbladder perforation
K83: cholestasis, cholangitis, obstructive jaundice, bile duct dilatation, biliary stenosis, biliary fistula, biloma
K85: pancreatitis, necrotizing pancreatitis
K86: chronic pancreatitis, pancreatic pseudocyst, pancreatic insufficiency, pancreatic cyst, pancreatic fistula, pancreatic mass
K90: celiac, coeliac disease, malabsorption, steatorrhea, short bowel syndrome, whipple disease
K92: melena, melenas, hematemesis, hematochezia, digestive hemorrhage, tarry stools, coffee-ground vomit
L02: abscess, boil, abscessed
L03: phlegmon, paronychia, whitlow
L08: pyoderma, skin infection, pustules
L12: bullous pemphigoid
L20: atopic eczema
L27: toxicoderma, drug eruption
L29: pruritic, itchy
L30: eczema, eczematous, intertrigo
L40: psoriatic, psoriatic arthritis
L50: hives, wheals, urticarial
L51: stevens-johnson, lyell syndrome
L53: erythema, erythematous, erythroderma, redness
L57: solar keratosis
L65: alopecia, hair loss
L68: hirsutism
L72: sebaceous cyst, epidermoid cyst, epidermal inclusion cyst
L73: folliculitis, hidradenitis
L81: hyperpigmentation, hypopigmentation, cafe au lait spots, lentigines
L85: hyperkeratosis, xerosis, dry skin, keratoacanthoma
L89: bedsore, decubitus ulcer, pressure sore
L90: scar, scarring, lichen sclerosus, striae, skin atrophy
L91: keloid
L92: granuloma, foreign body granuloma
L94: morphea, sclerodactyly
L95: leukocytoclastic vasculitis, cutaneous vasculitis
L97: leg ulcer, foot ulcer
L98: skin ulcer, skin lesions, cutaneous fistula, pyogenic granuloma, sweet syndrome
M00: septic arthritis
M06: rheumatoid, still disease
M10: gouty, tophi, podagra
M11: pseudogout
M13: polyarthritis, monoarthritis, oligoarthritis
M16: coxarthrosis
M17: gonarthrosis
M19: arthritis, arthrosic, degenerative arthropathy
M21: genu valgum, genu varum, flat feet, foot drop, limb length discrepancy
M24: ankylosis, joint contracture
M25: arthralgias, knee pain, hip pain, shoulder pain, gonalgia, coxalgia, joint effusion, hemarthrosis, joint stiffness, osteophytes, polyarthralgia
M26: malocclusion, retrognathia, micrognathia, prognathism, open bite, crossbite, temporomandibular joint disorder, dental crowding
M27: mandibular cyst, osteomyelitis of the jaw, peri-implantitis, torus, central giant cell granuloma
M30: kawasaki, churg-strauss, panarteritis nodosa
M31: wegener, granulomatosis with polyangiitis, temporal arteritis, takayasu, thrombotic microangiopathy, goodpasture, microscopic polyangiitis
M32: lupus nephritis
M33: dermatomyositis, polymyositis
M34: scleroderma, crest syndrome
M35: sjogren, behcet, polymyalgia, connective tissue disease, sicca syndrome
M40: hyperlordosis
M41: kyphoscoliosis
M43: spondylolisthesis, torticollis
M45: spondylitis ankylopoietica
M46: spondylodiscitis, discitis, sacroiliitis, vertebral osteomyelitis
M47: spondyloarthrosis, cervical arthrosis
M48: spinal canal stenosis, vertebral collapse, vertebral wedging
M51: herniated disc, disc herniation, discopathy, disc protrusion
M54: low back pain, lumbar pain, lumbago, lumbalgia, neck pain, cervicalgia, sciatica, radiculopathy, lumbosciatica
M60: pyomyositis
M62: muscle weakness, rhabdomyolysis, muscle atrophy, amyotrophy, muscle contracture, sarcopenia, hypotonia
M65: tenosynovitis
M71: baker cyst, bursitis
M72: necrotizing fasciitis, fasciitis, dupuytren, fibromatosis
M75: rotator cuff tear, frozen shoulder
M77: tendinitis, epicondylitis
M79: myalgias, muscle pain, fibromyalgia, leg pain, arm pain, limb pain, neuralgia, panniculitis, compartment syndrome
M81: osteoporotic
M84: pathological fracture, stress fracture, pseudoarthrosis
M85: osteopenia, fibrous dysplasia, bone cyst, hyperostosis
M86: osteitis, bone sequestrum
M87: avascular necrosis, bone necrosis
M88: paget disease of bone
M89: osteolysis, lytic lesion, osteolytic lesions, bone pain, bone lesion
N02: iga nephropathy, berger disease
N04: nephrotic, minimal change disease
N05: glomerulonephritis, glomerulopathy, nephritis, glomerulosclerosis, membranous nephropathy
N10: acute interstitial nephritis
N11: xanthogranulomatous pyelonephritis
N12: pyelonephritis, interstitial nephritis
N13: hydronephrosis, ureterohydronephrosis, pyelocaliceal dilatation, pyelocalyceal ectasia, obstructive uropathy, vesicoureteral reflux, ureteral stenosis, ureteral obstruction, pyonephrosis, retroperitoneal fibrosis, hydroureter
N15: renal abscess, perinephric abscess
N17: acute tubular necrosis, acute renal insufficiency
N18: chronic renal failure, chronic renal insufficiency, end-stage renal failure
N19: renal failure, renal insufficiency, uremia, uremic
N20: nephrolithiasis, urolithiasis, ureteral stone, staghorn calculus, urinary lithiasis, renal calculi
N21: bladder stones, vesical lithiasis
N23: nephritic colic, renoureteral colic
N25: secondary hyperparathyroidism, renal tubular acidosis, renal osteodystrophy
N26: renal atrophy, atrophic kidney
N28: renal cyst, renal mass, nephropathy, renal infarction, kidney disease, renal impairment, nonfunctioning kidney, megaureter
N30: interstitial cystitis, hemorrhagic cystitis
N31: neurogenic bladder
N32: bladder diverticulum, overactive bladder, vesical fistula, bladder neck obstruction, enterovesical fistula
N35: urethral stenosis
N36: urethral fistula, urethral diverticulum, urethral caruncle
N39: urine infection, stress incontinence, pyuria, recurrent urinary infections
N40: prostatism, prostatic hypertrophy, prostate adenoma, enlarged prostate, prostatic syndrome
N41: prostatic abscess
N43: spermatocele
N44: testicular torsion, testicular cyst
N45: orchiepididymitis, epididymo-orchitis
N46: azoospermia, oligospermia
N47: paraphimosis
N48: priapism, balanitis, peyronie, penile ulcer, penile pain
N49: fournier gangrene, scrotal abscess
N50: testicular pain, scrotal pain, testicular mass, scrotal swelling, testicular atrophy, epididymal cyst, scrotal mass, hematocele
N60: fibrocystic mastopathy, breast cyst
N61: mastitis, breast abscess
N62: gynecomastia
N63: breast lump, breast nodule, breast mass
N64: galactorrhea, mastodynia, nipple discharge
N70: hydrosalpinx, tubo-ovarian abscess
N73: pelvic inflammatory disease
N80: endometrioma, adenomyosis
N81: cystocele, rectocele, uterine prolapse
N82: vesicovaginal fistula, rectovaginal fistula
N83: ovarian cyst, ovarian torsion, adnexal cyst
N89: leukorrhea, vaginal discharge
N91: amenorrhea
N92: menorrhagia, metrorrhagia, hypermenorrhea
N93: vaginal bleeding, genital bleeding
N94: dysmenorrhea, dyspareunia
N95: postmenopausal bleeding, climacteric symptoms
N97: sterility
O00: tubal pregnancy
O03: miscarriage
O14: preeclampsia, hellp
O24: gestational diabetes
O40: hydramnios
O41: oligohydramnios, chorioamnionitis
P07: prematurity, premature infant, preterm newborn
P22: hyaline membrane disease
P59: neonatal jaundice
Q02: microcephalic
Q05: myelomeningocele
Q07: arnold-chiari
Q13: aniridia, iris coloboma
Q21: atrial septal defect, ventricular septal defect, patent foramen ovale, interatrial communication, interventricular communication, fallot
Q23: bicuspid aortic valve
Q24: congenital heart disease, dextrocardia
Q25: patent ductus, aortic coarctation
Q27: arteriovenous malformation, vascular malformation
Q39: esophageal atresia
Q43: meckel diverticulum, hirschsprung, intestinal malrotation
Q44: biliary atresia, choledochal cyst, caroli disease
Q53: cryptorchidism, undescended testis
Q60: solitary kidney, single kidney, renal hypoplasia
Q61: polycystic kidney disease, renal polycystosis, renal dysplasia, multicystic kidney
Q62: ureterocele, ureteral duplication, ectopic ureter
Q63: horseshoe kidney, ectopic kidney, pelvic kidney
Q64: urachal cyst, posterior urethral valves, bladder exstrophy
Q66: clubfoot, pes cavus
Q67: pectus excavatum, facial asymmetry
Q75: hypertelorism, macrocephaly, crouzon, treacher collins
Q78: osteopetrosis, brittle bone disease
Q79: ehlers-danlos, gastroschisis, omphalocele
Q82: pseudoxanthoma elasticum, port-wine stain, ectodermal dysplasia
Q85: neurofibromatosis, von recklinghausen, tuberous sclerosis, von hippel-lindau, sturge-weber, peutz-jeghers, hamartoma
Q87: marfan, alport syndrome, prader-willi, gorlin syndrome
Q89: situs inversus, accessory spleen, thyroglossal cyst, congenital malformation
Q90: trisomy 21
Q98: klinefelter
R00: tachycardia, tachycardic, bradycardia, palpitations, sinus tachycardia
R01: heart murmur, systolic murmur, diastolic murmur
R04: hemoptysis, hemoptoic sputum, alveolar hemorrhage, bloody sputum
R05: coughing, dry cough, productive cough
R06: dyspneic, tachypnea, tachypneic, orthopnea, stridor, snoring, hiccups, apnea, hypoventilation, polypnea, hyperventilation
R07: thoracic pain, precordial pain, retrosternal pain, pleuritic pain, chest tightness, throat pain
R09: hypoxemia, hypoxia, desaturation, expectoration, crackles, rhonchi, nasal congestion, respiratory arrest, pleurisy
R10: epigastric pain, epigastralgia, flank pain, abdominal discomfort, pain in the right iliac fossa, pain in the right hypochondrium, hypogastric pain, suprapubic pain, pelvic pain, acute abdomen, abdominal tenderness, colicky pain, dyspepsia, groin pain
R11: emesis, vomited, vomits, nauseous, hyperemesis
R12: pyrosis
R13: odynophagia, difficulty swallowing
R14: abdominal distension, bloating, meteorism, tympanism, distended abdomen
R15: anal incontinence, encopresis
R16: hepatosplenomegaly, enlarged liver, enlarged spleen, liver mass
R17: icterus, icteric, jaundiced
R18: ascitic fluid, free abdominal fluid, free peritoneal fluid
R19: diarrhea, diarrheal stools, loose stools, abdominal mass, pelvic mass, retroperitoneal mass, halitosis, abdominal guarding, change in bowel habit
R20: paresthesias, hypoesthesia, numbness, tingling, dysesthesia, hyperesthesia
R21: eruption, maculopapular rash, exanthem
R22: lump, cervical mass, neck mass, subcutaneous nodule, tumefaction
R23: pallor, pale, paleness, cyanosis, cyanotic, petechiae, flushing, desquamation
R25: tremor, trismus, fasciculations, spasms
R26: gait instability, unsteady gait, limp, difficulty walking, ataxic gait
R27: ataxia, dysmetria, incoordination, asterixis
R29: hyperreflexia, areflexia, neck stiffness, meningism, tetany, repeated falls
R30: painful urination, vesical tenesmus, stranguria, burning on urination
R31: microhematuria, macroscopic hematuria, bloody urine
R32: incontinence, enuresis
R33: acute urine retention, bladder globe
R34: oligoanuria, anuric, oliguric
R35: pollakiuria, urinary frequency, nocturia
R36: hemospermia, urethrorrhagia
R39: urinary urgency, voiding difficulty, weak stream, lower urinary tract symptoms, voiding syndrome, urinoma
R40: coma, comatose, drowsiness, drowsy, obtundation, decreased level of consciousness, vegetative state
R41: confusion, confused, disorientation, disoriented, amnesia, memory loss, cognitive impairment, bradypsychia
R42: lightheadedness, giddy
R43: anosmia, dysgeusia, hyposmia
R44: visual hallucinations, auditory hallucinations
R45: agitation, agitated, irritability, nervousness, apathy, suicidal ideation, aggressiveness, anhedonia
R47: dysarthria, aphasia, slurred speech
R49: hoarse, aphonia
R50: febrile syndrome, low-grade fever, hyperthermia, febricula, fever spikes
R51: headaches, cephalalgia, facial pain
R52: pain, painful, generalized pain
R53: asthenia, weakness, adynamia, lethargy, general deterioration, general discomfort, constitutional syndrome
R55: presyncope, lipothymia, syncopal episode, blackout
R56: convulsive crisis, febrile seizure, convulsive episode
R57: shock, hypovolemic shock, cardiogenic shock, hemorrhagic shock
R58: bleeding, hemorrhage, ecchymosis, bleed
R59: lymphadenopathies, adenomegaly, swollen lymph nodes, lymph node enlargement, polyadenopathy, adenopathic conglomerate
R60: edemas, edematous, anasarca, pitting edema, ankle edema, oedema
R61: night sweats, profuse sweating
R62: growth retardation, developmental delay, psychomotor retardation, short stature, failure to thrive
R63: weight gain, polydipsia, polyphagia, lost weight, underweight, food refusal, inappetence
R64: cachectic, emaciation
R65: septic shock, severe sepsis, sirs, multiorgan failure
R68: chills, shivering, hypothermia, clubbing, dry mouth, jaw pain, early satiety
R70: elevated esr, raised sedimentation rate
R73: hyperglycemia, glucose intolerance, prediabetes
R74: hypertransaminasemia, elevated transaminases, transaminitis, elevated ldh, hyperamylasemia, cytolysis
R76: positive mantoux, positive tuberculin test
R78: bacteremia, positive blood cultures
R79: elevated crp, elevated creatinine, azotemia
R80: albuminuria, microalbuminuria
R81: glucosuria
R82: leukocyturia, bacteriuria, choluria, chyluria, ketonuria, myoglobinuria
R91: pulmonary nodule, lung nodules, lung mass, pulmonary infiltrates
R97: elevated psa, elevated cea
S02: mandibular fracture, skull fracture, orbital fracture, nasal fracture, maxillary fracture, malar fracture, tooth fracture, le fort fracture
S05: ocular trauma, corneal abrasion, globe rupture, penetrating eye injury, ocular contusion
S06: traumatic brain injury, cranioencephalic trauma, cerebral contusion, epidural hematoma
S09: head trauma, facial trauma
S22: rib fractures, sternal fracture
S27: pulmonary contusion, diaphragmatic rupture
S32: pelvic fracture, lumbar vertebral fracture, acetabular fracture
S36: splenic rupture, liver laceration, splenic laceration
S37: renal trauma, bladder rupture, urethral injury, renal laceration, ureteral injury
S39: abdominal trauma, penile fracture, testicular trauma
S42: humerus fracture, clavicle fracture
S52: radius fracture, colles fracture
S72: hip fracture, femoral fracture
S82: tibial fracture, ankle fracture
T07: polytrauma, polytraumatized, multiple trauma
T14: trauma, hematoma, contusion, fracture, bruise, laceration, suicide attempt
T18: ingested foreign body, bezoar
T30: burns, scald
T78: allergic reaction, anaphylaxis, anaphylactic shock, angioedema
T79: subcutaneous emphysema, fat embolism
T81: wound dehiscence, surgical wound infection, suture dehiscence, evisceration
T86: graft rejection, transplant rejection, graft failure, graft dysfunction
V89: traffic accident, car accident, road accident
W19: fall, accidental fall
W34: gunshot wound, firearm injury
W54: dog bite
Z21: hiv positive, hiv seropositive
Z51: palliative care, palliative treatment
Z68: body mass index, bmi
Z72: tobacco use
Z78: postmenopausal, menopause
Z79: anticoagulated, oral anticoagulation, on warfarin, on acenocoumarol, insulin therapy, long-term steroids
Z80: family history of cancer
Z87: ex-smoker, former smoker
Z88: penicillin allergy, allergic to penicillin, drug allergy, allergic to sulfonamides
Z89: amputee
Z90: appendectomy, appendectomized, cholecystectomized
Z91: food allergy, latex allergy, poor adherence, noncompliance
Z92: previous chemotherapy, previous radiotherapy
Z93: colostomy, tracheostomy
Z94: kidney transplant, renal transplant, liver transplant, heart transplant, bone marrow transplant, lung transplant, keratoplasty
Z95: pacemaker, coronary stent, coronary bypass, prosthetic valve, implantable defibrillator
Z96: hip prosthesis, knee prosthesis, pseudophakia, intraocular lens
Z98: gastric bypass, tubal ligation, vasectomy, ventriculoperitoneal shunt
Z99: on dialysis, peritoneal dialysis, home oxygen, wheelchair
