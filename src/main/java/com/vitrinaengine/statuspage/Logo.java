package com.vitrinaengine.statuspage;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterators;
import com.vitrinaengine.core.InvalidInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A page's logo. Only raster images are taken, since an SVG can hold scripts. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Logo(String type, byte[] content) {
    public static final int MAX_KIB = 512;
    private static final int MAX_PIXELS = 4096;
    private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif");

    public static Logo of(byte[] content) {
        if (content.length > MAX_KIB * 1024) {
            throw InvalidInput.about("file", "A logo can have at most {0} KiB.", MAX_KIB);
        }
        ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(content));
        try {
            ImageReader reader = Iterators.getNext(ImageIO.getImageReaders(input), null);
            if (reader == null || !FORMATS.contains(Ascii.toLowerCase(reader.getFormatName()))) {
                throw new InvalidInput("file", "That is not a PNG, JPEG or GIF image.");
            }
            reader.setInput(input, true, true);
            if (Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_PIXELS) {
                throw InvalidInput.about("file", "A logo can be at most {0} pixels wide and high.", MAX_PIXELS);
            }
            requireComplete(reader);
            return new Logo("image/" + Ascii.toLowerCase(reader.getFormatName()), content);
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new InvalidInput("file", "The image is damaged.");
        }
    }

    /** Decodes the whole image, keeping few pixels. A JPEG that is cut short only gives a warning. */
    private static void requireComplete(ImageReader reader) throws IOException {
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        javax.imageio.ImageReadParam sparse = reader.getDefaultReadParam();
        sparse.setSourceSubsampling(8, 1, 0, 0);
        if (reader.canReadRaster()) {
            reader.readRaster(0, sparse);
        } else {
            reader.read(0, sparse);
        }
        if (warnings.stream().anyMatch(warning -> warning.matches("(?is).*(truncated|premature|corrupt).*"))) {
            throw new IOException(warnings.get(0));
        }
    }
}
