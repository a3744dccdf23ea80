/** What the tests of several modules share. */
@NullMarked
package org.madrigal.testsupport;

import org.jspecify.annotations.NullMarked;
