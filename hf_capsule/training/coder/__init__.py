"""What only the mention coder needs: its wording, its synthetic rows, and spans for real notes."""
