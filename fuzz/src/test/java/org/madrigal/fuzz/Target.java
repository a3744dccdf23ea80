package org.madrigal.fuzz;

import java.util.List;

/** Code to fuzz, with what must hold of it. Its constructor takes a folder for its files. */
public interface Target {
    /** Valid inputs for the fuzzer to start from. */
    List<byte[]> seeds() throws Exception;

    /** Whatever this throws is a finding. It depends on no earlier input, so that a finding can be replayed alone. */
    void run(byte[] input) throws Exception;
}
