description: The ICD paper's baselines, peers and ablations, with its frequency groups.
recipes:
  - mimic3-cnn
  - mimic3-lstm
  - mimic3-caml
  - mimic3-leam
  - mimic3-capsnet
  - mimic3-capsnet-le
  - mimic3-bicapsnet
  - mimic3-bicapsnet-le
  - tfidf-svm
split: test
metric: micro_f1
