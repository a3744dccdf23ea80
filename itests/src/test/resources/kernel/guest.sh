# Joins two Soft-RoCE devices by a veth pair, and runs the tests that the host asks for on the second serial port.
set -eu
export PATH=/debian/bin:/debian/sbin:/debian/usr/bin:/debian/usr/sbin:/jdk/bin:/usr/bin:/busybox
export LD_LIBRARY_PATH="$(cat /library-path)" JAVA_HOME=/jdk

# The link-local addresses, and so the GIDs, follow from the MACs: fe80::ff:fe00:1 and fe80::ff:fe00:2.
echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad
ip -batch - <<END
link set lo up
link add v0 address 02:00:00:00:00:01 type veth peer name v1 address 02:00:00:00:00:02
link set v0 up
link set v1 up
neigh add fe80::ff:fe00:2 lladdr 02:00:00:00:00:02 dev v0 nud permanent
neigh add fe80::ff:fe00:1 lladdr 02:00:00:00:00:01 dev v1 nud permanent
END
rdma link add rxe0 type rxe netdev v0
rdma link add rxe1 type rxe netdev v1

exec 3<> /dev/ttyS1
stty raw -echo <&3
exec java @/java-arguments org.madrigal.itests.kernel.Guest
