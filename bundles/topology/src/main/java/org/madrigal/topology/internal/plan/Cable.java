package org.madrigal.topology.internal.plan;

/**
 * A planned cable.
 *
 * @param row where its file has it, such as {@code sheet 'Links', row 7}; empty for a dump's
 */
public record Cable(CableEnd a, CableEnd z, CableRate rate, String row) {}
