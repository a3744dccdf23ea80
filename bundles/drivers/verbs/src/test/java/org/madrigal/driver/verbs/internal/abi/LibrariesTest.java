package org.madrigal.driver.verbs.internal.abi;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class LibrariesTest {
    @Test
    void aMissingLibraryIsNamedWithItsPackageInOneLine() {
        assertThatThrownBy(() -> Libraries.load(LibUmad.class, "libmadrigal-absent.so.3", "its-package"))
                .isInstanceOf(IOException.class)
                .message()
                .startsWith("cannot load libmadrigal-absent.so.3: install its-package")
                .hasLineCount(1);
    }
}
