# On each machine, add --machine_rank N and --main_process_ip ADDRESS (that of machine 0).
# The output folder must be on a disk that they share. num_processes counts all their GPUs.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
mixed_precision: fp16
num_machines: 2
num_processes: 8
main_process_port: 29500
rdzv_backend: static
same_network: true
