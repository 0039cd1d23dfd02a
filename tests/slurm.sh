#!/usr/bin/env bash
# Run a command on a real one-node SLURM cluster that exists only for it: tests/slurm.sh sinfo
#
# It needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2. The daemons and
# the command share namespaces of their own, so they reach no other host, and all end together.
set -euo pipefail

if [[ -z ${INSIDE_TEST_CLUSTER:-} ]]; then
    INSIDE_TEST_CLUSTER=1 exec unshare --net --mount --uts --pid --fork --kill-child --mount-proc \
        "$0" "$@"
fi

hostname localhost
ip link set lo up
# Without a second address, getaddrinfo takes the machine to have no IPv4 at all.
ip address add 127.0.0.2/8 dev lo
mount -t tmpfs -o mode=755 tmpfs /run
mount -t tmpfs -o mode=755 tmpfs /etc/slurm
state=/run/slurm
mkdir -p /run/munge $state/controller $state/node

cat > /etc/slurm/slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
MinJobAge=3600
JobCompType=jobcomp/filetxt
JobCompLoc=${SLURM_JOB_LIST:-$state/jobs.txt}
# The node claims to be as large as the shipped profile expects, whatever this machine is.
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=16 RealMemory=64000
PartitionName=test Nodes=localhost Default=YES MaxTime=INFINITE
CONF

mungekey --keyfile $state/munge.key
munged --force --key-file $state/munge.key --log-file $state/munge.log --seed-file $state/seed
slurmctld
slurmd
for _ in $(seq 60); do
    if [[ $(sinfo --noheader --format %t) == idle ]]; then
        status=0
        "$@" || status=$?
        scontrol shutdown
        exit $status
    fi
    sleep 0.5
done
echo "The cluster did not start." >&2
cat $state/*.log >&2
exit 1
