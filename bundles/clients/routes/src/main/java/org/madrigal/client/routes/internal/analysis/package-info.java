/** Judges the forwarding tables of a whole fabric. It works by destination and switch, and never by pair of adapters. */
@NullMarked
package org.madrigal.client.routes.internal.analysis;

import org.jspecify.annotations.NullMarked;
