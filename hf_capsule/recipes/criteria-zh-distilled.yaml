extends: criteria-zh-teacher
description: >-
  Sorts Chinese eligibility criteria into CHIP2019's 44 classes, as taught by an ensemble. Three
  models of this recipe, trained without CHIP2019's validation split, average 83.8 macro-F1 on it.
distillation:
  teacher_recipes: [criteria-zh-teacher, criteria-zh-teacher]
  augmented_per_epoch: 8000
  temperature: 2.5
  gold_share: 0.3
