/** The files of cabling plans: sheets as CSV and xlsx, UFM's NDT, and ibutils' topology files. */
@NullMarked
package org.madrigal.checks.plan.internal;

import org.jspecify.annotations.NullMarked;
