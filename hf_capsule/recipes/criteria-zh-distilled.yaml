extends: criteria-zh-teacher
description: Sorts Chinese eligibility criteria into CHIP2019's 44 classes, as its teachers taught it.
model:
  embedding_size: 96
  word_embedding_size: 32
  hidden_size: 96
  routing_iterations: 1
  dropout: 0.1
  word_dropout: 0.02
pair_table: {weight: 1}  # chosen on validation
distillation:
  # A small teacher alone adds nothing, and capsules on BERT trail its ordinary head.
  teacher_recipes: [criteria-zh-bert-teacher, criteria-zh-bert-teacher, criteria-zh-teacher]
  augmented_per_epoch: 40000
  temperature: 2
  gold_share: 0.3
training: {epochs: 8, batch_size: 256, learning_rate: 0.006, adversarial: 0}
