package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Http;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The page in a browser. Each call finds its elements anew. */
record Page(RemoteWebDriver driver) {
    void open(URI url) {
        driver.get("about:blank");
        driver.get(url.toString());
    }

    /** Leaves the page, and undoes {@link #resize}. */
    void close() {
        driver.get("about:blank");
        devTools("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    /** Chromium's window cannot be as narrow as a phone, but its viewport can. */
    void resize(int width, int height) {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    private void devTools(String command, Map<String, Object> parameters) {
        URI route =
                driver.getClientConfig().baseUri().resolve("/session/" + driver.getSessionId() + "/goog/cdp/execute");
        String body = new Json().toJson(Map.of("cmd", command, "params", parameters));
        var answer = Http.send(HttpRequest.newBuilder(route).POST(HttpRequest.BodyPublishers.ofString(body)));
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    }

    Object script(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Waits until the {@link #text} has all of these. */
    void shows(String selector, String... texts) {
        eventually(() -> assertThat(text(selector)).contains(texts));
    }

    void click(String selector) {
        driver.findElement(By.cssSelector(selector)).click();
    }

    /** Whether all of the first match is in the window. */
    boolean isOnScreen(String selector) {
        return (Boolean) script("""
                const {left, top, right, bottom, height} = document.querySelector(arguments[0]).getBoundingClientRect();
                return height > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 1;
                """, selector);
    }

    /** Opens the node that a text finds first. */
    void search(String text) {
        script("document.activeElement.blur()");
        press("/", text, Keys.ENTER);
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

    Canvas canvas(String selector) {
        return new Canvas(driver, selector);
    }

    /** Script errors, failed requests and breaches of the content policy since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }
}
