#pragma once

/* 0 if a program means the attached port by this device name and port number, of which null and 0 are "any". */
int check_device(const char *name, int port);
