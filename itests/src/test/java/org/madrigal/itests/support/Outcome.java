package org.madrigal.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

/** How a program ended, and what it wrote. */
public record Outcome(int status, String out, String err) {

    /** The standard output of a program that must have succeeded. */
    public String successfulOutput() {
        assertThat(status).as("exit status, with standard error:%n%s", err).isZero();
        return out;
    }

    /** The single line on standard error of a program that must have failed. */
    public String failureLine() {
        assertThat(status).as("exit status, with standard output:%n%s", out).isNotZero();
        assertThat(err).hasLineCount(1);
        return err.strip();
    }
}
