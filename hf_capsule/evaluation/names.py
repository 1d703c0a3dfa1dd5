"""What cards and pages call the metrics."""

METRICS = {
    "macro_f1": "Macro-F1",
    "micro_f1": "Micro-F1",
    "macro_precision": "Macro precision",
    "macro_recall": "Macro recall",
    "micro_precision": "Micro precision",
    "micro_recall": "Micro recall",
    "accuracy": "Accuracy",
    "macro_auc": "Macro AUC",
    "micro_auc": "Micro AUC",
    "top10_recall": "Top-10 recall",
    "map": "MAP",
}
