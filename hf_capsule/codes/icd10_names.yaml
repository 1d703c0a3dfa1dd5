# What notes call the conditions of an ICD-10-CM category, where the tabular list has other words.
# Written by a language model from general medical usage, and not checked by a clinician.

A01: typhoid, salmonella typhi
A02: salmonellosis, salmonella, salmonella enteritidis
A03: shigella
A04: clostridium difficile colitis, c diff, pseudomembranous colitis, campylobacter, bacterial enteritis
A05: food poisoning, botulism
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
A46: erysipelas of the leg, facial erysipelas
A48: legionella, legionellosis, toxic shock
A49: bacterial infection, staphylococcal infection, streptococcal infection, mycoplasma
A51: primary syphilis, secondary syphilis, syphilitic chancre
A52: neurosyphilis, tertiary syphilis
A53: lues, luetic, treponema pallidum
A54: gonorrhea, gonococcus
A56: chlamydial urethritis, chlamydial cervicitis
A59: trichomonas
A60: genital herpes
A63: condyloma, condylomata acuminata, genital warts
A64: sexually transmitted infection, venereal disease
A69: borrelia, borreliosis, lyme
A74: chlamydia
A75: murine typhus, scrub typhus
A77: boutonneuse fever, rickettsia conorii
A78: coxiella, coxiella burnetii
A79: rickettsia
A80: polio
A81: prion disease, progressive multifocal leukoencephalopathy
A90: dengue
A92: chikungunya, zika, west nile virus
A98: ebola, crimean-congo fever
B00: herpes, hsv, herpetic, cold sores, herpetic keratitis, herpetic encephalitis
B01: chicken pox
B02: shingles, herpes zoster, postherpetic neuralgia
B04: mpox
B07: wart, verruca
B08: molluscum, hand foot and mouth disease, fifth disease, roseola
B15: hepatitis a, hav
B16: acute hbv infection
B17: acute hepatitis c, hepatitis e, hepatitis delta
B18: chronic hepatitis c, chronic hepatitis b, chronic hcv infection
B19: viral hepatitis, hcv infection, hbv infection
B20: aids, hiv disease, advanced hiv
B25: cmv infection, cytomegalovirus infection, cmv retinitis
B26: epidemic parotitis
B27: mononucleosis, epstein-barr virus, ebv
B34: viral infection, viral illness, virosis, parvovirus, adenovirus
B35: ringworm, tinea, onychomycosis
B36: pityriasis versicolor, tinea versicolor
B37: candida, candida albicans, thrush, candidemia, moniliasis
B38: coccidioides, valley fever
B39: histoplasma
B44: aspergillus, aspergilloma, aspergillus fumigatus
B45: cryptococcus, cryptococcal meningitis
B46: mucor, rhizopus
B48: fusarium, scedosporium, opportunistic mycosis
B49: fungal infection, fungemia
B50: plasmodium falciparum
B51: vivax malaria, plasmodium vivax
B54: paludism
B55: leishmania, kala azar
B57: trypanosoma cruzi, chagas
B58: toxoplasma
B59: pneumocystis, pneumocystis jirovecii, pneumocystis carinii
B60: acanthamoeba
B65: schistosoma, bilharzia
B66: fasciola hepatica, liver fluke
B67: hydatid cyst, hydatidosis, echinococcus, hydatid disease
B68: taenia
B69: neurocysticercosis
B74: loa loa, wuchereria, dirofilaria
B77: ascaris
B78: strongyloides
B80: pinworm, enterobius
B81: anisakis
B83: toxocara, toxocariasis
B85: head lice, pubic lice
B86: sarcoptes scabiei, norwegian scabies
B89: parasitosis, parasitic infection
B90: old tuberculosis, tuberculous sequelae
B95: staphylococcus aureus, mrsa, streptococcus, enterococcus, enterococcus faecalis, staphylococcus epidermidis, streptococcus pneumoniae, streptococcus viridans, pneumococcus
B96: escherichia coli, e. coli, klebsiella, pseudomonas, pseudomonas aeruginosa, proteus mirabilis, helicobacter pylori, h. pylori, haemophilus influenzae, bacteroides, enterobacter, acinetobacter, serratia
B97: papillomavirus, hpv, respiratory syncytial virus
B99: infection, infectious process, superinfection
C00: lip cancer, carcinoma of the lip
C01: tongue base carcinoma, cancer of the base of the tongue
C02: tongue cancer, lingual carcinoma, squamous cell carcinoma of the tongue
C03: gingival carcinoma, carcinoma of the gum
C04: carcinoma of the floor of the mouth
C05: carcinoma of the palate, palate cancer
C06: oral cancer, carcinoma of the oral cavity
C07: parotid carcinoma
C08: submandibular gland carcinoma, salivary gland cancer
C09: tonsil cancer, tonsillar carcinoma
C10: oropharyngeal carcinoma, oropharyngeal cancer
C11: nasopharyngeal carcinoma, cavum carcinoma
C13: hypopharyngeal carcinoma, hypopharyngeal cancer
C15: esophageal squamous cell carcinoma
C16: gastric neoplasm, linitis plastica, signet ring gastric adenocarcinoma
C17: duodenal adenocarcinoma
C18: sigmoid adenocarcinoma, sigmoid cancer, cecal carcinoma, adenocarcinoma of the colon
C19: colorectal cancer, colorectal carcinoma
C20: adenocarcinoma of the rectum
C21: anal cancer, anal carcinoma, carcinoma of the anal canal
C22: hepatoma, hepatocellular carcinoma, cholangiocarcinoma, hepatoblastoma
C23: gallbladder cancer, gallbladder carcinoma, adenocarcinoma of the gallbladder
C24: ampulloma, klatskin tumor, ampullary carcinoma
C25: adenocarcinoma of the pancreas, cancer of the pancreatic head
C30: esthesioneuroblastoma, carcinoma of the nasal cavity
C31: maxillary sinus carcinoma, ethmoid carcinoma
C32: glottic carcinoma, supraglottic carcinoma, carcinoma of the larynx
C34: bronchogenic carcinoma, non-small cell lung cancer, nsclc, small cell lung carcinoma, pancoast tumor
C37: thymic carcinoma, malignant thymoma
C38: cardiac sarcoma, malignant mediastinal tumor
C40: osteosarcoma of the femur, osteosarcoma of the tibia, sarcoma of the humerus
C41: osteosarcoma, chondrosarcoma, ewing sarcoma, chordoma
C43: melanoma, nodular melanoma, lentigo maligna melanoma
C44: basal cell carcinoma, basalioma, cutaneous squamous cell carcinoma, dermatofibrosarcoma, sebaceous carcinoma
C45: pleural mesothelioma, peritoneal mesothelioma
C46: kaposi sarcoma, kaposi
C47: malignant schwannoma, malignant peripheral nerve sheath tumor
C48: retroperitoneal sarcoma, retroperitoneal liposarcoma
C49: sarcoma, liposarcoma, leiomyosarcoma, rhabdomyosarcoma, angiosarcoma, fibrosarcoma, synovial sarcoma, malignant fibrous histiocytoma, gist, gastrointestinal stromal tumor
C50: infiltrating ductal carcinoma, invasive ductal carcinoma, invasive lobular carcinoma
C51: vulvar cancer, vulvar carcinoma
C52: vaginal cancer, vaginal carcinoma
C53: cervical cancer, carcinoma of the cervix
C54: endometrial cancer, endometrial adenocarcinoma
C55: uterine cancer, uterine carcinoma, uterine sarcoma
C56: ovarian cystadenocarcinoma, dysgerminoma
C57: fallopian tube carcinoma, tubal carcinoma
C58: choriocarcinoma, gestational choriocarcinoma
C60: squamous cell carcinoma of the penis
C61: adenocarcinoma of the prostate
C62: seminoma, embryonal carcinoma, testicular germ cell tumor, yolk sac tumor
C63: paratesticular sarcoma, liposarcoma of the spermatic cord, paratesticular rhabdomyosarcoma
C64: renal cell carcinoma, hypernephroma, clear cell renal carcinoma, wilms tumor, nephroblastoma, chromophobe carcinoma
C65: urothelial carcinoma of the renal pelvis
C66: ureteral carcinoma, ureteral cancer, urothelial carcinoma of the ureter
C67: urothelial carcinoma of the bladder, transitional cell carcinoma of the bladder
C68: urethral carcinoma, urethral cancer
C69: choroidal melanoma, retinoblastoma, uveal melanoma
C70: malignant meningioma, anaplastic meningioma
C71: glioblastoma, glioma, astrocytoma, medulloblastoma, oligodendroglioma, ependymoma
C72: optic glioma, spinal cord astrocytoma
C73: papillary thyroid carcinoma, medullary thyroid carcinoma, follicular thyroid carcinoma
C74: neuroblastoma, adrenocortical carcinoma, adrenal carcinoma
C75: parathyroid carcinoma, pituitary carcinoma, malignant paraganglioma
C76: head and neck cancer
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
C91: chronic lymphocytic leukemia, acute lymphoblastic leukemia, cll, chronic lymphatic leukemia, hairy cell leukemia
C92: promyelocytic leukemia, granulocytic sarcoma, chloroma
C93: chronic myelomonocytic leukemia, cmml
C95: leukemia, acute leukemia
C96: langerhans cell histiocytosis, histiocytosis x, eosinophilic granuloma
D03: lentigo maligna
D04: bowen disease, squamous cell carcinoma in situ
D05: dcis, ductal carcinoma in situ, lobular carcinoma in situ
D06: cin 3, cervical carcinoma in situ
D07: erythroplasia of queyrat, high-grade pin
D09: carcinoma in situ
D10: oral papilloma, oral fibroma, nasopharyngeal angiofibroma
D11: pleomorphic adenoma, warthin tumor
D12: colonic adenoma, tubular adenoma, villous adenoma, adenomatous polyp, familial adenomatous polyposis
D13: hepatic adenoma, insulinoma
D14: laryngeal papilloma, inverted papilloma, pulmonary hamartoma
D15: atrial myxoma, cardiac myxoma
D16: osteoma, osteochondroma, enchondroma, ameloblastoma, odontoma, osteoblastoma, keratocyst
D17: lipoma, angiomyolipoma, myelolipoma, fibrolipoma
D18: angioma, cavernoma, cystic hygroma, cavernous hemangioma
D21: leiomyoma, fibroma, myxoma
D22: nevus, nevi, mole
D23: dermatofibroma, pilomatrixoma, trichoepithelioma, syringoma
D24: fibroadenoma
D25: fibroids, uterine myoma, myomatous uterus
D27: ovarian cystadenoma, ovarian teratoma, ovarian dermoid cyst
D29: adenomatoid tumor, benign testicular tumor
D30: oncocytoma, bladder papilloma
D31: choroidal nevus, conjunctival nevus, iris nevus
D32: meningioma
D33: acoustic neuroma, vestibular schwannoma
D34: thyroid adenoma, follicular adenoma
D35: pheochromocytoma, pituitary adenoma, prolactinoma, macroadenoma, adrenal adenoma, parathyroid adenoma
D36: schwannoma, neurofibroma, neurinoma, ganglioneuroma, neurilemmoma, benign tumor
D39: borderline ovarian tumor
D3A: carcinoid, neuroendocrine tumor
D44: paraganglioma, craniopharyngioma
D45: polycythemia rubra vera
D46: myelodysplasia, mds, myelodysplastic syndrome
D47: monoclonal gammopathy, mgus, thrombocythemia, mastocytosis, castleman disease, myeloproliferative syndrome, lymphoproliferative syndrome
D48: desmoid tumor, teratoma, giant cell tumor, solitary fibrous tumor, phyllodes tumor
D49: tumor, neoplasm, neoplasia, neoformation, tumoral lesion, neoplastic process
D50: microcytic anemia, ferropenic anemia, hypochromic anemia
D51: pernicious anemia
D52: folic acid deficiency anemia
D53: megaloblastic anemia, macrocytic anemia
D55: g6pd deficiency, favism, pyruvate kinase deficiency
D56: thalassemia minor, thalassemia trait, thalassaemia
D57: drepanocytosis, sickle cell anemia
D58: hemolytic anemia, spherocytosis
D59: autoimmune hemolytic anemia, hemolytic uremic syndrome, paroxysmal nocturnal hemoglobinuria
D61: pancytopenia, bone marrow aplasia, medullary aplasia, myelosuppression
D62: acute blood loss anemia
D63: anemia of chronic disease, anemia of ckd, renal anemia
D64: anemia, anemic, normocytic anemia, normochromic anemia, anemization
D65: dic, disseminated intravascular coagulation, consumption coagulopathy
D66: hemophilia, hemophilia a
D67: hemophilia b
D68: coagulopathy, coagulation disorder, antiphospholipid syndrome, factor v leiden, thrombophilia, lupus anticoagulant, hypercoagulability, von willebrand
D69: thrombopenia, low platelets, plaquetopenia, itp, henoch-schonlein purpura, purpuric lesions
D70: neutropenic, febrile neutropenia
D71: chronic granulomatous disease
D72: leukocytosis, leucocytosis, leukopenia, lymphopenia, lymphocytosis, neutrophilia, hypereosinophilia, monocytosis
D73: splenic infarction, splenic abscess, splenic cyst
D75: thrombocytosis, polycythemia, erythrocytosis, polyglobulia, macrocytosis, myelofibrosis
D76: hemophagocytic syndrome, rosai-dorfman, xanthogranuloma, histiocytosis
D80: iga deficiency, hypogammaglobulinemia
D81: scid, severe combined immunodeficiency
D82: digeorge syndrome, wiskott-aldrich syndrome, hyper-ige syndrome
D83: cvid
D84: immunosuppression, immunosuppressed, immunocompromised
D86: sarcoid, lofgren syndrome
D89: hypergammaglobulinemia, graft versus host disease, cryoglobulins
E03: hypothyroid, myxedema
E04: goiter, goitre, thyroid nodule, multinodular goiter
E05: hyperthyroid, graves disease, basedow, thyrotoxic
E06: hashimoto
E07: thyroid disease, thyroid dysfunction, sick euthyroid
E09: steroid-induced diabetes, steroid diabetes
E10: juvenile diabetes, insulin-dependent diabetes
E11: diabetic retinopathy, diabetic nephropathy, diabetic neuropathy, diabetic foot, diabetic macular edema, non-insulin-dependent diabetes
E13: mody, post-pancreatectomy diabetes
E16: hypoglycemic, hyperinsulinism, zollinger-ellison
E20: pseudohypoparathyroidism
E21: parathyroid hyperplasia
E22: siadh, hyperprolactinemia, acromegalic
E23: panhypopituitarism, growth hormone deficiency, hypogonadotropic hypogonadism
E24: cushing, cushingoid, hypercortisolism
E25: congenital adrenal hyperplasia, 21-hydroxylase deficiency, virilization
E26: conn syndrome, bartter syndrome, gitelman syndrome
E27: adrenal insufficiency, addison, adrenal mass, adrenal hemorrhage, adrenal incidentaloma
E28: pcos, polycystic ovaries, premature ovarian failure
E29: hypogonadism, testosterone deficiency
E30: precocious puberty, delayed puberty
E31: multiple endocrine neoplasia, autoimmune polyglandular syndrome
E32: thymic hyperplasia, thymic cyst
E34: carcinoid syndrome, androgen insensitivity
E43: severe malnutrition
E44: moderate malnutrition, mild malnutrition
E46: malnourished, undernutrition, hypoproteinemic malnutrition
E50: hypovitaminosis a, xerophthalmia due to vitamin a deficiency
E51: wernicke encephalopathy
E53: vitamin b12 deficiency, folate deficiency, folic acid deficiency
E54: scurvy, vitamin c deficiency
E55: hypovitaminosis d, rickets
E56: vitamin k deficiency, vitamin e deficiency
E61: ferropenia
E66: morbid obesity, morbidly obese
E70: phenylketonuria, albinism, alkaptonuria, tyrosinemia
E71: maple syrup urine disease, methylmalonic acidemia, adrenoleukodystrophy, carnitine deficiency
E72: homocystinuria, cystinuria, hyperammonemia, hyperhomocysteinemia
E73: lactase deficiency
E74: pompe disease, mcardle disease, glycogenosis
E75: fabry, gaucher, niemann-pick
E76: mucopolysaccharidosis, hurler syndrome, hunter syndrome, morquio syndrome
E78: dyslipemia, hyperlipemia, hypertriglyceridemia
E79: high uric acid
E80: hyperbilirubinemia, gilbert syndrome
E83: hypercalcemia, hypocalcemia, hypomagnesemia, hypophosphatemia, hyperphosphatemia, wilson disease, hypercalciuria, nephrocalcinosis, calciphylaxis, calcinosis, iron overload
E84: mucoviscidosis
E85: amyloid, amyloid deposits
E86: dehydrated, hypovolemic
E87: hyponatremia, hypernatremia, hypokalemia, hyperkalemia, hypopotassemia, metabolic acidosis, lactic acidosis, respiratory acidosis, metabolic alkalosis, electrolyte disturbance, volume overload
E88: hypoalbuminemia, hypoproteinemia, lipodystrophy, tumor lysis, alpha-1 antitrypsin deficiency, lipomatosis, insulin resistance
E89: postsurgical hypothyroidism, postoperative hypoparathyroidism
F01: multi-infarct dementia
F03: demented, senile dementia
F04: korsakoff syndrome
F05: confusional syndrome, acute confusional state
F07: postconcussion syndrome, frontal lobe syndrome
F10: alcoholic, enolism, ethylism, drinker, alcohol intake, alcohol withdrawal, delirium tremens
F11: heroin, heroin addiction, opiate dependence, methadone program
F12: marijuana, hashish, cannabis use
F13: benzodiazepine dependence, benzodiazepine abuse, benzodiazepine withdrawal
F14: cocaine use, cocaine user
F15: amphetamines, methamphetamine
F16: lsd use, hallucinogen abuse
F17: cigarettes a day, pack-years, tobacco habit, tabagism, active smoker
F19: drug addiction, drug abuse, intravenous drug user, drug addict, polydrug use
F20: schizophrenic
F22: delusions, delusional ideas, paranoia
F23: acute psychotic episode
F29: psychotic, psychotic episode
F30: mania, hypomania
F31: manic-depressive, bipolar
F32: depressive syndrome, depressed mood, depressive symptoms
F33: recurrent depression, recurrent major depression
F34: dysthymia, cyclothymia
F39: mood disorder, affective disorder
F40: agoraphobia, social phobia, claustrophobia, phobia
F41: anxious, panic attacks, anxious-depressive syndrome, anxiety crisis
F42: ocd, obsessive compulsive
F43: adaptive disorder
F44: conversion disorder, psychogenic seizures, pseudoseizures
F45: somatization, hypochondria, bruxism
F50: bulimia, binge eating
F51: primary insomnia, nightmares, sleepwalking
F52: premature ejaculation, anorgasmia
F60: borderline personality
F63: pathological gambling, trichotillomania, kleptomania
F68: munchausen syndrome, factitious disorder
F70: mild mental retardation
F71: moderate mental retardation
F72: severe mental retardation
F79: mental retardation, oligophrenia, intellectual disability
F80: speech delay, language delay
F81: learning disability, learning difficulties
F84: autism, asperger, autism spectrum disorder
F90: adhd, attention deficit
F91: oppositional defiant disorder, behavioral disorder
F95: tourette syndrome, tics
G00: pneumococcal meningitis, purulent meningitis
G03: arachnoiditis, aseptic meningitis, pachymeningitis
G04: meningoencephalitis, myelitis, encephalomyelitis
G06: brain abscess, cerebral abscess, epidural abscess, subdural empyema
G08: cavernous sinus thrombosis, cerebral venous sinus thrombosis
G10: huntington disease, huntington chorea
G11: friedreich ataxia, spinocerebellar ataxia, hereditary spastic paraplegia
G12: amyotrophic lateral sclerosis, als, motor neuron disease
G20: parkinson, parkinsonism
G21: drug-induced parkinsonism, neuroleptic malignant syndrome, vascular parkinsonism
G23: progressive supranuclear palsy
G24: blepharospasm, dyskinesia
G25: myoclonus, essential tremor, restless legs, chorea, extrapyramidal symptoms
G30: alzheimer
G31: cerebral atrophy, cortical atrophy, mild cognitive impairment, lewy body dementia, frontotemporal dementia
G35: relapsing-remitting multiple sclerosis, rrms
G36: neuromyelitis optica, devic disease
G37: demyelination, demyelinating disease, transverse myelitis
G40: epileptic, epileptic seizures, status epilepticus, tonic-clonic seizures, partial seizures
G43: migraines, hemicrania
G44: tension headache, cluster headache
G45: amaurosis fugax
G47: sleep apnea, insomnia, somnipathy, hypersomnia
G50: trigeminal pain, tic douloureux
G51: facial paralysis, facial palsy, facial paresis, hemifacial spasm
G52: hypoglossal palsy, glossopharyngeal neuralgia, cranial nerve palsy
G54: brachial plexopathy, thoracic outlet syndrome, phantom limb
G56: carpal tunnel
G57: meralgia paresthetica, peroneal nerve palsy, morton neuroma, tarsal tunnel syndrome
G58: mononeuritis multiplex, intercostal neuralgia
G60: charcot-marie-tooth
G61: guillain-barre, polyradiculoneuritis
G62: neuropathy, peripheral neuropathy, polyneuritis
G70: myasthenia, myasthenic
G71: duchenne, steinert disease, myotonic dystrophy
G72: myopathic
G80: spastic diplegia, infantile cerebral palsy
G81: hemiparesis, hemiparetic
G82: paraparesis, tetraparesis, tetraplegia, paraplegic
G83: paresis, monoparesis, cauda equina
G89: chronic pain, postoperative pain, cancer pain
G90: horner syndrome, dysautonomia, complex regional pain syndrome
G91: hydrocephaly
G92: toxic-metabolic encephalopathy
G93: encephalopathy, cerebral edema, intracranial hypertension, arachnoid cyst, brain death, pseudotumor cerebri, anoxic encephalopathy, brain herniation
G95: myelopathy, spinal cord compression, medullary compression, syrinx
G96: csf leak, cerebrospinal fluid fistula
G97: post-dural puncture headache
H00: stye
H01: blepharitis, eyelid dermatitis
H02: ptosis, palpebral ptosis, eyelid edema, palpebral edema, eyelid retraction, trichiasis, xanthelasma
H04: tearing, epiphora, dry eye, dacryocystitis, lacrimation
H05: proptosis, exophthalmos, enophthalmos, orbital cellulitis, orbital pseudotumor
H10: allergic conjunctivitis, blepharoconjunctivitis, pink eye
H11: conjunctival hyperemia, chemosis, subconjunctival hemorrhage, hyposphagma, symblepharon, conjunctival injection
H15: episcleritis, scleromalacia
H16: corneal ulcer, corneal abscess, punctate keratitis, corneal neovascularization, corneal perforation, corneal infiltrate
H17: leukoma, corneal opacity, corneal haze
H18: corneal edema, keratoconus, bullous keratopathy, keratopathy, corneal dystrophy, descemet folds, corneal ectasia
H20: uveitis, anterior uveitis, iritis, hypopyon
H21: hyphema, synechiae, posterior synechiae, rubeosis iridis, iris atrophy
H25: senile cataract, nuclear sclerosis, nuclear cataract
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
H51: internuclear ophthalmoplegia, gaze palsy, convergence insufficiency
H52: myopia, myopic, astigmatism, hyperopia, presbyopia, anisometropia
H53: diplopia, double vision, blurred vision, photophobia, scotoma, metamorphopsia, amblyopia, hemianopsia, photopsia, visual field defect, dyschromatopsia
H54: amaurosis, vision loss, low vision, loss of visual acuity
H55: nystagmus, horizontal nystagmus
H57: eye pain, ocular pain, mydriasis, miosis, anisocoria, red eye, afferent pupillary defect
H60: swimmer's ear
H61: impacted cerumen, earwax, perichondritis of the ear
H65: serous otitis, otitis media with effusion, glue ear
H66: otitis, ear infection
H70: mastoiditis, petrositis
H71: cholesteatoma
H72: perforated eardrum, tympanic perforation
H81: meniere, positional vertigo, vestibular neuritis
H83: labyrinthitis
H90: sensorineural deafness, sensorineural hearing loss
H91: deafness, hard of hearing
H92: earache, ear pain, otorrhea, otorrhagia
H93: ringing in the ears, acouphenes
I00: rheumatic fever
I05: mitral stenosis
I06: rheumatic aortic stenosis
I07: tricuspid regurgitation, tricuspid insufficiency
I08: mitral and aortic valve disease, mitroaortic valve disease
I09: rheumatic heart disease
I10: hypertensive, high blood pressure
I11: hypertensive cardiopathy, hypertensive cardiomyopathy
I12: nephroangiosclerosis, hypertensive nephropathy, nephrosclerosis
I15: renovascular hypertension
I16: hypertensive emergency
I20: angina, angor, unstable angina
I21: heart attack, stemi, nstemi, myocardial infarction, ami
I24: acute coronary syndrome
I25: ischemic cardiopathy, ischemic cardiomyopathy, old myocardial infarction, three-vessel disease, coronary stenosis, coronary atheromatosis
I26: pulmonary thromboembolism, pulmonary infarction
I27: pulmonary hypertension, pulmonary arterial hypertension, cor pulmonale
I28: pulmonary artery aneurysm
I30: purulent pericarditis
I31: pericardial effusion, tamponade, constrictive pericarditis, hemopericardium
I33: infective endocarditis, bacterial endocarditis, valvular vegetation
I34: mitral regurgitation, mitral insufficiency, mitral prolapse
I35: aortic stenosis, aortic regurgitation, aortic insufficiency
I37: pulmonary valve stenosis, pulmonic regurgitation
I38: valvulopathy, valvular heart disease
I40: fulminant myocarditis
I42: dilated cardiomyopathy, hypertrophic cardiomyopathy, myocardiopathy
I44: av block, complete heart block, left bundle branch block, lbbb
I45: right bundle branch block, rbbb, long qt, wolff-parkinson-white
I46: cardiorespiratory arrest, asystole, cardiopulmonary arrest, pulseless electrical activity
I47: atrial tachycardia, torsade de pointes
I48: atrial flutter, auricular fibrillation
I49: arrhythmia, extrasystoles, ventricular fibrillation, sick sinus syndrome, premature beats
I50: cardiac insufficiency, ventricular failure, cardiac decompensation
I51: cardiomegaly, left ventricular hypertrophy, cardiopathy, heart disease, ventricular dysfunction, intracardiac thrombus, takotsubo, ventricular dilatation
I60: subarachnoid hemorrhage, sah, ruptured cerebral aneurysm
I61: cerebral hemorrhage, intraparenchymal hematoma, hemorrhagic stroke, intraventricular hemorrhage
I62: subdural hematoma, intracranial hemorrhage
I63: cerebral infarct, lacunar infarct, ictus
I65: carotid stenosis, carotid occlusion
I66: middle cerebral artery occlusion, middle cerebral artery stenosis
I67: cerebral aneurysm, cerebral ischemia, leukoencephalopathy, moyamoya, cerebrovascular disease
I69: residual hemiparesis, stroke sequelae, post-stroke aphasia
I70: arteriosclerosis, atheromatosis, atheromatous plaques, renal artery stenosis
I71: aortic dissection, thoracic aneurysm, aortic aneurysm
I72: aneurysm, pseudoaneurysm, aneurysmal dilatation
I73: raynaud, intermittent claudication, peripheral arteriopathy, buerger disease, acrocyanosis
I74: arterial thrombosis, arterial embolism, leriche syndrome
I75: cholesterol embolism, blue toe syndrome
I76: septic emboli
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
J01: acute rhinosinusitis
J02: sore throat, pharyngotonsillitis
J03: amygdalitis
J04: laryngitis, tracheitis
J05: croup, epiglottitis
J06: catarrhal symptoms, upper airway infection
J10: influenza a, influenza b, h1n1
J11: influenza, flu
J12: viral pneumonia, covid pneumonia
J13: pneumococcal pneumonia
J15: bacterial pneumonia
J18: bronchopneumonia, pneumonic condensation, pulmonary consolidation, community-acquired pneumonia, nosocomial pneumonia
J21: bronchiolitis, rsv bronchiolitis
J22: lower respiratory tract infection, chest infection
J30: hay fever, pollinosis, allergic rhinoconjunctivitis
J31: rhinitis, chronic pharyngitis, atrophic rhinitis
J32: maxillary sinusitis, pansinusitis, oroantral fistula
J33: nasal polyposis
J34: nasal obstruction, rhinorrhea, septal deviation, septal perforation, mucocele of the sinus
J35: tonsillar hypertrophy, adenoid hypertrophy
J36: quinsy
J38: vocal cord paralysis, laryngeal edema, laryngospasm, glottic edema
J39: retropharyngeal abscess, tracheal stenosis
J40: bronchitis, tracheobronchitis
J42: chronic bronchitis
J43: emphysematous, pulmonary bullae
J44: chronic obstructive bronchopathy, obstructive lung disease
J45: asthmatic, bronchial asthma, bronchial hyperreactivity
J47: bronchiectases
J61: asbestosis
J62: silicosis
J67: extrinsic allergic alveolitis, hypersensitivity pneumonitis, farmer's lung
J69: aspiration pneumonia, bronchoaspiration
J70: radiation pneumonitis, drug-induced pneumonitis
J80: ards, adult respiratory distress
J81: acute lung edema
J82: eosinophilic pneumonia, loeffler syndrome
J84: pulmonary fibrosis, interstitial lung disease, interstitial pneumonia, organizing pneumonia, lymphangioleiomyomatosis
J85: lung abscess
J86: empyema, bronchopleural fistula
J90: pleural effusion, pleural fluid
J91: malignant pleural effusion
J92: pleural plaques, pleural thickening
J93: tension pneumothorax
J94: hemothorax, chylothorax, hydrothorax, hydropneumothorax
J95: ventilator-associated pneumonia, postoperative respiratory failure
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
K20: eosinophilic esophagitis, erosive esophagitis, oesophagitis
K21: reflux esophagitis, reflux disease
K22: barrett esophagus, achalasia, esophageal stenosis, esophageal perforation, mallory-weiss, zenker diverticulum, esophageal ulcer
K25: stomach ulcer, antral ulcer
K26: bulbar ulcer
K27: peptic ulcer disease
K28: marginal ulcer, anastomotic ulcer
K29: duodenitis, atrophic gastritis, erosive gastritis
K30: indigestion
K31: gastroparesis, pyloric stenosis, gastric polyp, duodenal stenosis, gastric outlet obstruction, gastric dilatation, gastropathy
K35: perforated appendicitis, appendiceal abscess
K37: appendicitis
K38: appendicolith, appendiceal mucocele
K40: inguinoscrotal hernia, groin hernia
K41: crural hernia
K42: paraumbilical hernia
K43: eventration, incisional hernia
K44: hiatal hernia, hiatus hernia
K45: obturator hernia, lumbar hernia
K46: internal hernia
K50: crohn, terminal ileitis
K51: ulcerative pancolitis, ulcerative proctitis
K52: colitis, enteritis, gastroenteritis, ileitis, inflammatory bowel disease, enterocolitis, chronic diarrhea
K55: mesenteric ischemia, ischemic colitis, intestinal ischemia, angiodysplasia, intestinal necrosis, mesenteric thrombosis
K56: bowel obstruction, intestinal occlusion, subocclusion, ileus, volvulus, intestinal invagination, fecaloma
K57: diverticulosis, diverticulitis, diverticula, diverticulum
K58: ibs, irritable colon, irritable bowel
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
K73: chronic hepatitis, chronic active hepatitis
K74: cirrhosis, cirrhotic, liver fibrosis, primary biliary cholangitis
K75: hepatitis, liver abscess, autoimmune hepatitis, steatohepatitis
K76: hepatic steatosis, fatty liver, portal hypertension, hepatopathy, liver disease, hepatic cyst, hepatic encephalopathy, hepatorenal syndrome, focal nodular hyperplasia
K80: choledocholithiasis, biliary colic, biliary lithiasis, gallbladder stones
K81: acute cholecystitis, acalculous cholecystitis, gallbladder empyema
K82: gallbladder hydrops, gallbladder polyp, gallbladder perforation
K83: cholestasis, cholangitis, obstructive jaundice, bile duct dilatation, biliary stenosis, biliary fistula, biloma
K85: pancreatitis, necrotizing pancreatitis
K86: chronic pancreatitis, pancreatic pseudocyst, pancreatic insufficiency, pancreatic cyst, pancreatic fistula, pancreatic mass
K90: celiac, coeliac disease, malabsorption, steatorrhea, short bowel syndrome, whipple disease
K91: dumping syndrome, pouchitis, postoperative ileus
K92: melena, melenas, hematemesis, hematochezia, digestive hemorrhage, tarry stools, coffee-ground vomit
L02: abscess, boil, abscessed
L03: phlegmon, paronychia, whitlow
L05: pilonidal sinus, pilonidal abscess
L08: pyoderma, skin infection, pustules
L10: pemphigus vulgaris, pemphigus foliaceus
L12: bullous pemphigoid
L13: dermatitis herpetiformis
L20: atopic eczema
L21: cradle cap, dandruff
L22: diaper rash
L25: contact dermatitis, contact eczema
L27: toxicoderma, drug eruption
L28: prurigo, lichenification
L29: pruritic, itchy
L30: eczema, eczematous, intertrigo
L40: psoriatic, psoriatic arthritis
L43: oral lichen planus, lichenoid eruption
L50: hives, wheals, urticarial
L51: stevens-johnson, lyell syndrome
L53: erythema, erythematous, erythroderma, redness
L56: photosensitivity, photodermatitis
L57: solar keratosis
L58: radiation dermatitis
L60: ingrown toenail, onycholysis, nail dystrophy
L64: male pattern baldness, androgenetic alopecia
L65: alopecia, hair loss
L68: hirsutism
L70: acne vulgaris, comedones
L71: rhinophyma, perioral dermatitis
L72: sebaceous cyst, epidermoid cyst, epidermal inclusion cyst
L73: folliculitis, hidradenitis
L74: anhidrosis, miliaria
L81: hyperpigmentation, hypopigmentation, cafe au lait spots, lentigines
L84: callus, corns
L85: hyperkeratosis, xerosis, dry skin, keratoacanthoma
L89: bedsore, decubitus ulcer, pressure sore
L90: scar, scarring, lichen sclerosus, striae, skin atrophy
L91: keloid
L92: granuloma, foreign body granuloma
L93: discoid lupus, cutaneous lupus
L94: morphea, sclerodactyly
L95: leukocytoclastic vasculitis, cutaneous vasculitis
L97: leg ulcer, foot ulcer
L98: skin ulcer, skin lesions, cutaneous fistula, pyogenic granuloma, sweet syndrome
M00: septic arthritis
M02: reactive arthritis, reiter syndrome
M04: familial mediterranean fever, periodic fever syndrome
M05: seropositive rheumatoid arthritis, felty syndrome
M06: rheumatoid, still disease
M08: juvenile idiopathic arthritis, juvenile rheumatoid arthritis
M10: gouty, tophi, podagra
M11: pseudogout
M12: villonodular synovitis, arthropathy
M13: polyarthritis, monoarthritis, oligoarthritis
M15: generalized osteoarthritis, polyarthrosis
M16: coxarthrosis
M17: gonarthrosis
M19: arthritis, arthrosic, degenerative arthropathy
M1A: tophaceous gout, gouty tophi
M20: hallux valgus, hammer toe
M21: genu valgum, genu varum, flat feet, foot drop, limb length discrepancy
M22: chondromalacia patellae, patellar instability
M23: meniscopathy, degenerative meniscal tear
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
M50: cervical disc herniation, cervical herniated disc
M51: herniated disc, disc herniation, discopathy, disc protrusion
M53: coccydynia, spinal instability
M54: low back pain, lumbar pain, lumbago, lumbalgia, neck pain, cervicalgia, sciatica, radiculopathy, lumbosciatica
M60: pyomyositis
M61: myositis ossificans, heterotopic ossification
M62: muscle weakness, rhabdomyolysis, muscle atrophy, amyotrophy, muscle contracture, sarcopenia, hypotonia
M65: tenosynovitis
M67: ganglion cyst, transient synovitis
M70: trochanteric bursitis, olecranon bursitis, prepatellar bursitis
M71: baker cyst, bursitis
M72: necrotizing fasciitis, fasciitis, dupuytren, fibromatosis
M75: rotator cuff tear, frozen shoulder
M76: achilles tendinitis, patellar tendinitis, iliotibial band syndrome
M77: tendinitis, epicondylitis
M79: myalgias, muscle pain, fibromyalgia, leg pain, arm pain, limb pain, neuralgia, panniculitis, compartment syndrome
M80: osteoporotic fracture, fragility fracture
M81: osteoporotic
M83: osteomalacia
M84: pathological fracture, stress fracture, pseudoarthrosis
M85: osteopenia, fibrous dysplasia, bone cyst, hyperostosis
M86: osteitis, bone sequestrum
M87: avascular necrosis, bone necrosis
M88: paget disease of bone
M89: osteolysis, lytic lesion, osteolytic lesions, bone pain, bone lesion
M91: perthes disease
M92: osgood-schlatter disease
M93: osteochondritis dissecans, slipped capital femoral epiphysis
M94: costochondritis, relapsing polychondritis, chondromalacia
M96: postlaminectomy syndrome, failed back surgery syndrome
N00: acute glomerulonephritis, poststreptococcal glomerulonephritis
N01: rapidly progressive glomerulonephritis, crescentic glomerulonephritis
N02: iga nephropathy, berger disease
N03: chronic glomerulonephritis
N04: nephrotic, minimal change disease
N05: glomerulonephritis, glomerulopathy, nephritis, glomerulosclerosis, membranous nephropathy
N10: acute interstitial nephritis
N11: xanthogranulomatous pyelonephritis
N12: pyelonephritis, interstitial nephritis
N13: hydronephrosis, ureterohydronephrosis, pyelocaliceal dilatation, pyelocalyceal ectasia, obstructive uropathy, vesicoureteral reflux, ureteral stenosis, ureteral obstruction, pyonephrosis, retroperitoneal fibrosis, hydroureter
N14: contrast nephropathy, analgesic nephropathy, nephrotoxicity
N15: renal abscess, perinephric abscess
N17: acute tubular necrosis, acute renal insufficiency
N18: chronic renal failure, chronic renal insufficiency, end-stage renal failure
N19: renal failure, renal insufficiency, uremia, uremic
N20: nephrolithiasis, urolithiasis, ureteral stone, staghorn calculus, urinary lithiasis, renal calculi
N21: bladder stones, vesical lithiasis
N23: nephritic colic, renoureteral colic
N25: secondary hyperparathyroidism, renal tubular acidosis, renal osteodystrophy
N26: renal atrophy, atrophic kidney
N27: small kidney, small kidneys
N28: renal cyst, renal mass, nephropathy, renal infarction, kidney disease, renal impairment, nonfunctioning kidney, megaureter
N30: interstitial cystitis, hemorrhagic cystitis
N31: neurogenic bladder
N32: bladder diverticulum, overactive bladder, vesical fistula, bladder neck obstruction, enterovesical fistula
N34: urethritis, periurethral abscess
N35: urethral stenosis
N36: urethral fistula, urethral diverticulum, urethral caruncle
N39: urine infection, stress incontinence, pyuria, recurrent urinary infections
N40: prostatism, prostatic hypertrophy, prostate adenoma, enlarged prostate, prostatic syndrome
N41: prostatic abscess
N42: prostatic cyst, prostatic calculi, prostatic calcifications
N43: spermatocele
N44: testicular torsion, testicular cyst
N45: orchiepididymitis, epididymo-orchitis
N46: azoospermia, oligospermia
N47: paraphimosis
N48: priapism, balanitis, peyronie, penile ulcer, penile pain
N49: fournier gangrene, scrotal abscess
N50: testicular pain, scrotal pain, testicular mass, scrotal swelling, testicular atrophy, epididymal cyst, scrotal mass, hematocele
N52: erectile dysfunction, impotence
N53: retrograde ejaculation, anejaculation, painful ejaculation
N60: fibrocystic mastopathy, breast cyst
N61: mastitis, breast abscess
N62: gynecomastia
N63: breast lump, breast nodule, breast mass
N64: galactorrhea, mastodynia, nipple discharge
N70: hydrosalpinx, tubo-ovarian abscess
N71: endometritis, pyometra
N72: cervicitis
N73: pelvic inflammatory disease
N75: bartholin cyst, bartholin abscess
N76: vaginitis, vulvovaginitis, bacterial vaginosis, vulvar ulcer
N80: endometrioma, adenomyosis
N81: cystocele, rectocele, uterine prolapse
N82: vesicovaginal fistula, rectovaginal fistula
N83: ovarian cyst, ovarian torsion, adnexal cyst
N84: endometrial polyp, cervical polyp
N85: endometrial hyperplasia, enlarged uterus, hematometra
N87: cervical dysplasia, cin 1, cin 2
N89: leukorrhea, vaginal discharge
N91: amenorrhea
N92: menorrhagia, metrorrhagia, hypermenorrhea
N93: vaginal bleeding, genital bleeding
N94: dysmenorrhea, dyspareunia
N95: postmenopausal bleeding, climacteric symptoms
N96: recurrent miscarriage, habitual abortion
N97: sterility
N98: ovarian hyperstimulation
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
Q03: aqueductal stenosis, dandy-walker malformation
Q04: agenesis of the corpus callosum, lissencephaly, holoprosencephaly, cortical dysplasia
Q05: myelomeningocele
Q06: tethered cord, diastematomyelia
Q07: arnold-chiari
Q10: congenital ptosis, eyelid coloboma
Q11: microphthalmia, anophthalmia
Q12: congenital cataract, ectopia lentis, lenticonus
Q13: aniridia, iris coloboma
Q14: optic disc pit, optic nerve coloboma, chorioretinal coloboma
Q15: congenital glaucoma, buphthalmos
Q17: microtia, low-set ears, preauricular tag
Q18: branchial cyst, branchial fistula, preauricular sinus
Q20: transposition of the great arteries, truncus arteriosus, single ventricle
Q21: atrial septal defect, ventricular septal defect, patent foramen ovale, interatrial communication, interventricular communication, fallot
Q22: ebstein anomaly, tricuspid atresia, pulmonary atresia
Q23: bicuspid aortic valve
Q24: congenital heart disease, dextrocardia
Q25: patent ductus, aortic coarctation
Q26: persistent left superior vena cava, anomalous pulmonary venous return
Q27: arteriovenous malformation, vascular malformation
Q28: cerebral arteriovenous malformation
Q30: choanal atresia
Q31: laryngomalacia, laryngocele
Q33: pulmonary sequestration, pulmonary hypoplasia, cystic adenomatoid malformation
Q35: bifid uvula, palatal cleft
Q37: cleft lip and palate
Q38: ankyloglossia, tongue tie, high-arched palate
Q39: esophageal atresia
Q40: hypertrophic pyloric stenosis
Q41: duodenal atresia, jejunal atresia, ileal atresia
Q42: imperforate anus, anal atresia
Q43: meckel diverticulum, hirschsprung, intestinal malrotation
Q44: biliary atresia, choledochal cyst, caroli disease
Q45: pancreas divisum, annular pancreas, ectopic pancreas
Q51: bicornuate uterus, uterus didelphys, septate uterus
Q52: imperforate hymen, vaginal agenesis
Q53: cryptorchidism, undescended testis
Q55: polyorchidism, testicular agenesis, micropenis, absent vas deferens
Q56: ambiguous genitalia
Q60: solitary kidney, single kidney, renal hypoplasia
Q61: polycystic kidney disease, renal polycystosis, renal dysplasia, multicystic kidney
Q62: ureterocele, ureteral duplication, ectopic ureter
Q63: horseshoe kidney, ectopic kidney, pelvic kidney
Q64: urachal cyst, posterior urethral valves, bladder exstrophy
Q65: hip dysplasia, congenital hip dislocation
Q66: clubfoot, pes cavus
Q67: pectus excavatum, facial asymmetry
Q74: arthrogryposis, cleidocranial dysplasia
Q75: hypertelorism, macrocephaly, crouzon, treacher collins
Q76: hemivertebra, klippel-feil syndrome, cervical rib, spina bifida occulta
Q77: achondroplasia, skeletal dysplasia
Q78: osteopetrosis, brittle bone disease
Q79: ehlers-danlos, gastroschisis, omphalocele
Q80: ichthyosis, collodion baby
Q82: pseudoxanthoma elasticum, port-wine stain, ectodermal dysplasia
Q84: aplasia cutis
Q85: neurofibromatosis, von recklinghausen, tuberous sclerosis, von hippel-lindau, sturge-weber, peutz-jeghers, hamartoma
Q86: fetal alcohol syndrome
Q87: marfan, alport syndrome, prader-willi, gorlin syndrome
Q89: situs inversus, accessory spleen, thyroglossal cyst, congenital malformation
Q90: trisomy 21
Q91: edwards syndrome, patau syndrome
Q93: angelman syndrome, williams syndrome, cri du chat, microdeletion
Q96: turner syndrome
Q98: klinefelter
Q99: fragile x, chromosomal abnormality
R00: tachycardia, tachycardic, bradycardia, palpitations, sinus tachycardia
R01: heart murmur, systolic murmur, diastolic murmur
R03: elevated blood pressure, white coat hypertension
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
R48: apraxia, agnosia, alexia
R49: hoarse, aphonia
R50: febrile syndrome, low-grade fever, hyperthermia, febricula, fever spikes
R51: headaches, cephalalgia, facial pain
R52: pain, painful, generalized pain
R53: asthenia, weakness, adynamia, lethargy, general deterioration, general discomfort, constitutional syndrome
R54: frailty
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
R71: anisocytosis, poikilocytosis, drop in hematocrit
R73: hyperglycemia, glucose intolerance, prediabetes
R74: hypertransaminasemia, elevated transaminases, transaminitis, elevated ldh, hyperamylasemia, cytolysis
R76: positive mantoux, positive tuberculin test
R77: elevated alpha-fetoprotein, hyperglobulinemia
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
U07: covid, covid-19, sars-cov-2 infection
U09: long covid, post-covid syndrome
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
