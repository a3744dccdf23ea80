package org.madrigal.driver.verbs.internal.umad;

/** What the kernel calls an agent: a descriptor, and the agent's ID on that descriptor. */
record Registration(int fd, int id) {}
