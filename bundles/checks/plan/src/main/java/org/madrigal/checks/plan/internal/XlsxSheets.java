package org.madrigal.checks.plan.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.TopologyFormatException;

/** The rows of a workbook's visible sheets. A formula counts as the value that was saved with it. */
final class XlsxSheets {
    static final int MAX_UNPACKED_BYTES = 128 << 20;
    private static final int MAX_COLUMNS = 256;
    private static final int SIGNATURE_BYTES = 8;

    private XlsxSheets() {}

    static boolean isWorkbook(byte[] head) {
        return head.length >= SIGNATURE_BYTES
                && (ReadableWorkbook.isOOXMLZipHeader(head) || ReadableWorkbook.isOLE2Header(head));
    }

    static void read(PlanFile file, InputStream stream, SheetParser parser) throws IOException {
        byte[] bytes = stream.readNBytes(PlanReader.MAX_BYTES + 1);
        if (bytes.length > PlanReader.MAX_BYTES) {
            throw file.error("a workbook has at most " + (PlanReader.MAX_BYTES >> 20) + " MiB");
        }
        if (ReadableWorkbook.isOLE2Header(bytes)) {
            throw file.error("it is an xls file or has a password: save it as xlsx, without one");
        }
        try {
            requireSmallWhenUnpacked(file, bytes);
            try (var workbook =
                    new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(false, true))) {
                for (Sheet sheet : workbook.getSheets().toList()) {
                    read(file, sheet, parser);
                }
            }
        } catch (TopologyFormatException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library reports damage by whatever exception it runs into.
            throw (IOException) file.error("it is damaged, or no xlsx workbook").initCause(e);
        }
    }

    private static void read(PlanFile file, Sheet sheet, SheetParser parser) throws IOException {
        if (sheet.getVisibility() != SheetVisibility.VISIBLE) {
            file.warn("sheet '" + sheet.getName() + "', which is hidden, is skipped");
            return;
        }
        parser.startSheet(sheet.getName());
        try (Stream<Row> stream = sheet.openStream()) {
            for (Iterator<Row> rows = stream.iterator(); rows.hasNext(); ) {
                Row row = rows.next();
                parser.row(
                        row.getRowNum(),
                        row.stream().limit(MAX_COLUMNS).map(XlsxSheets::text).toList());
            }
        }
        parser.endSheet();
    }

    private static String text(@Nullable Cell cell) {
        return cell == null ? "" : cell.getText();
    }

    /** The sizes that an archive states need not be true, so this counts the bytes. */
    private static void requireSmallWhenUnpacked(PlanFile file, byte[] bytes) throws IOException {
        long left = MAX_UNPACKED_BYTES;
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                .get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                if (entry.getMethod() != ZipArchiveEntry.STORED && entry.getMethod() != ZipArchiveEntry.DEFLATED) {
                    throw new IOException("the compression method " + entry.getMethod());
                }
                try (InputStream part = zip.getInputStream(entry)) {
                    left -= IOUtils.copyLarge(part, OutputStream.nullOutputStream(), 0, left + 1);
                }
                if (left < 0) {
                    throw file.error("a workbook has at most " + (MAX_UNPACKED_BYTES >> 20) + " MiB when unpacked");
                }
            }
        }
    }
}
