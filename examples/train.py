"""Train on any number of devices, with the arguments of `hf-capsule train`.

accelerate launch examples/train.py --recipe criteria-zh --data data/chip2019 --output runs/zh
"""

import sys

from hf_capsule.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
