/**
 * Whiteboard services that the ports call: agents, snoopers and port listeners. What one of them throws is logged, and
 * harms no port and no other service.
 */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.api.agent;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
