package org.madrigal.itests.web;

import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.madrigal.itests.support.Child;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The page in a browser. It redraws as it likes, so no element is kept from one call to the next. */
record Page(RemoteWebDriver driver) {
    void open(URI url) {
        driver.get("about:blank");
        complaints();
        driver.get(url.toString());
    }

    /** The text of what is displayed and matches, a line for each. */
    String text(String selector) {
        return (String) driver.executeScript("""
                return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())
                    .map(e => e.innerText).join('\\n').replaceAll('\\u00a0', ' ')
                """, selector);
    }

    void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread().atMost(Child.PATIENCE).untilAsserted(assertion);
    }

    /** Moves the keyboard to the first match. */
    void focus(String selector) {
        driver.executeScript("document.querySelector(arguments[0]).focus()", selector);
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** How many pixels of a canvas have exactly a colour of the style sheet's. */
    long pixels(String canvas, String colour) {
        return (Long) driver.executeScript("""
                const canvas = document.querySelector(arguments[0]);
                const {r, g, b} = d3.rgb(getComputedStyle(canvas).getPropertyValue('--' + arguments[1]));
                const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                copy.drawImage(canvas, 0, 0);
                const data = copy.getImageData(0, 0, canvas.width, canvas.height).data;
                let found = 0;
                for (let i = 0; i < data.length; i += 4) {
                    found += data[i] === r && data[i + 1] === g && data[i + 2] === b;
                }
                return found;
                """, canvas, colour);
    }

    /** Script errors, failed requests and breaches of the content policy since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }
}
