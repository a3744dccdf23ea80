package org.madrigal.api.internal.problem;

/**
 * A whiteboard's problems: the commands, checks or attribute types that it could not take, each with its bundle's location.
 * The deployer refuses a jar that has one.
 */
public interface LeftOutServices extends ProblemSource {}
