/** A management class of one's own, with all that goes with it. docs/tutorial.md builds it step by step. */
@NullMarked
package com.example.sensor;

import org.jspecify.annotations.NullMarked;
