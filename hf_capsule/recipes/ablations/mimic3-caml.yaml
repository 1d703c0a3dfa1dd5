description: CAML (Mullenbach et al., 2018), a convolution with attention per label.
extends: mimic3-bicapsnet
model: {encoder: cnn, kernel_sizes: [10], hidden_size: 50, activation: tanh, head: label_attention}
