package org.madrigal.driver.verbs.internal.umad;

/** What the kernel calls an agent: its number among those of a descriptor. */
record Registration(int fd, int id) {}
