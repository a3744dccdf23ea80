# Installs the Debian package in the guest, whose /usr is the host's and read-only.
set -eu
export PATH="/usr/sbin:$PATH"
mkdir -p /tmp/usr/upper /tmp/usr/work /var/lib/dpkg/info /var/lib/dpkg/updates /var/log /var/tmp /run
mount -t overlay -o lowerdir=/usr,upperdir=/tmp/usr/upper,workdir=/tmp/usr/work overlay /usr
touch /var/lib/dpkg/status
printf 'root:x:0:\nmadrigal:x:900:\nmadrigal-viewers:x:901:\n' > /etc/group
# The guest has what the package depends on, but its dpkg does not know that.
dpkg --force-depends --install "/package/madrigal_$1_amd64.deb"
