description: The criteria paper's five models, its ANOVA and its per-class table, with an SVM.
recipes: [chip-cnn, chip-lstm, chip-gru, chip-capsule-gru, chip-capsule-lstm, tfidf-svm]
settings: {training.patience: 4}
