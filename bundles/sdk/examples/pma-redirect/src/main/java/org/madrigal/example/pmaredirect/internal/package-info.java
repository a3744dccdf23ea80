@NullMarked
package org.madrigal.example.pmaredirect.internal;

import org.jspecify.annotations.NullMarked;
