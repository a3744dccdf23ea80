# Loads the module of the virtual adapters, and joins it to the host through the first virtio serial port.
set -eu
insmod /tests/vhca.ko
ln -s /dev/vport*p2 /dev/fabric-calls
exec 3<> "$(echo /dev/vport*p1)"
cat < /dev/vhca >&3 &
cat <&3 > /dev/vhca &
