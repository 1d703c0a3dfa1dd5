description: LEAM (Wang et al., 2018), word vectors weighted by their likeness to the labels.
extends: mimic3-bicapsnet
model: {encoder: none, head: leam, ngram_size: 5}
