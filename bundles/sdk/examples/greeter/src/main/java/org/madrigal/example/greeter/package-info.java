/** An example of an agent. */
@NullMarked
package org.madrigal.example.greeter;

import org.jspecify.annotations.NullMarked;
