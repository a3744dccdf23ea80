package org.madrigal.itests.web;

import java.util.List;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** What is painted on the first canvas that a selector matches. A colour is a name from the page's palette. */
record Canvas(RemoteWebDriver driver, String selector) {
    private static final String FIND_PIXELS = """
            const canvas = document.querySelector(arguments[0]);
            const {r, g, b} = d3.rgb(getComputedStyle(canvas).getPropertyValue('--' + arguments[1]));
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
            copy.drawImage(canvas, 0, 0);
            const data = copy.getImageData(0, 0, canvas.width, canvas.height).data;
            const found = d3.range(data.length / 4)
                .filter(i => data[4 * i] === r && data[4 * i + 1] === g && data[4 * i + 2] === b);
            """;

    /** How many pixels have exactly a colour. */
    long pixels(String colour) {
        return (Long) driver.executeScript(FIND_PIXELS + "return found.length", selector, colour);
    }

    /** Clicks the lower right corner of what has a colour. Right counts for more, since a tile may reach below its mark. */
    void clickCorner(String colour) {
        List<?> place = (List<?>) driver.executeScript(FIND_PIXELS + """
                const {left, top} = canvas.getBoundingClientRect();
                const corner = d3.greatest(found, i => 3 * (i % canvas.width) + i / canvas.width);
                return [left + corner % canvas.width, top + corner / canvas.width].map(Math.floor);
                """, selector, colour);
        new Actions(driver)
                .moveToLocation(((Long) place.get(0)).intValue(), ((Long) place.get(1)).intValue())
                .click()
                .perform();
    }

    long width() {
        return (Long) driver.executeScript("return document.querySelector(arguments[0]).width", selector);
    }

    /** From now on notes what each frame has, for {@link #texts} and {@link #clippedGaps}. */
    void record() {
        driver.executeScript("""
                const spy = (type, name, note) => {
                  const original = type.prototype[name];
                  type.prototype[name] = function (...values) {
                    note(this, values[0]);
                    return original.apply(this, values);
                  };
                };
                spy(Path2D, 'rect', path => path.parts = (path.parts ?? 0) + 1);
                spy(CanvasRenderingContext2D, 'clearRect', pen => Object.assign(pen.canvas, {texts: [], gaps: 0}));
                spy(CanvasRenderingContext2D, 'fillText', (pen, text) => pen.canvas.texts?.push(text));
                spy(CanvasRenderingContext2D, 'clip', (pen, path) => pen.canvas.gaps += (path?.parts ?? 1) - 1);
                """);
    }

    List<String> texts() {
        return ((List<?>) driver.executeScript("return document.querySelector(arguments[0])?.texts ?? []", selector))
                .stream().map(String::valueOf).toList();
    }

    /** uPlot breaks a line by clipping it to the parts between its gaps. */
    long clippedGaps() {
        return (Long) driver.executeScript("return document.querySelector(arguments[0])?.gaps ?? 0", selector);
    }
}
