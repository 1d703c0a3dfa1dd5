extends: criteria-zh-teacher
description: >-
  Sorts Chinese eligibility criteria into CHIP2019's 44 classes, as taught by a BERT and a small model.
  Three models of this recipe, trained without CHIP2019's validation split, average 84.3 macro-F1 on it.
# Small teachers without BERT add nothing, and capsules on BERT trail its ordinary head.
# The pair table's weight was chosen on validation.
model: {embedding_size: 128, hidden_size: 96, routing_iterations: 1}
pair_table: {weight: 1}
distillation:
  teacher_recipes: [criteria-zh-bert-plain, criteria-zh-teacher]
  augmented_per_epoch: 4000
  temperature: 2
  gold_share: 0.3
