description: LAAT (Vu et al., 2020), a BiLSTM of 512 with attention per label.
extends: mimic3-bicapsnet
model: {hidden_size: 512, head: label_attention, attention_size: 512, dropout: 0.3}
training: {batch_size: 8}
