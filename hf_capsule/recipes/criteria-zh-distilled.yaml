extends: criteria-zh
description: Sorts Chinese eligibility criteria into CHIP2019's 44 classes, as taught by an ensemble.
distillation:
  teacher_recipes: [criteria-zh-bert, criteria-zh]
  augmented_per_epoch: 6000
  temperature: 1.5
  gold_share: 0.3
