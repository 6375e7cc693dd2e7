package dev.repomem.search;

import java.nio.ByteBuffer;

/** The direction of an embedding, in one byte for each dimension. */
final class Vector {
    private final byte[] values;
    private final float inverseNorm;

    private Vector(byte[] values) {
        this.values = values;
        int squares = 0;
        for (byte value : values) {
            squares += value * value;
        }
        this.inverseNorm = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
    }

    static Vector of(float[] embedding) {
        float largest = Float.MIN_NORMAL;
        for (float value : embedding) {
            largest = Math.max(largest, Math.abs(value));
        }
        byte[] values = new byte[embedding.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (byte) Math.round(embedding[i] / largest * Byte.MAX_VALUE);
        }
        return new Vector(values);
    }

    static Vector read(ByteBuffer buffer) {
        byte[] values = new byte[buffer.getInt()];
        buffer.get(values);
        return new Vector(values);
    }

    /** Reads what {@link #toText} wrote. */
    static Vector parse(String text) {
        String[] numbers = text.substring(1, text.length() - 1).split(",", -1);
        byte[] values = new byte[numbers.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = Byte.parseByte(numbers[i]);
        }
        return new Vector(values);
    }

    /** Returns the values as pgvector writes them: {@code [3,-127,0]}. */
    String toText() {
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < values.length; i++) {
            text.append(i == 0 ? "" : ",").append(values[i]);
        }
        return text.append(']').toString();
    }

    /** Returns the {@link #signs} as an SQL string of bits. */
    String signsAsText() {
        StringBuilder text = new StringBuilder(values.length);
        for (byte value : values) {
            text.append(value > 0 ? '1' : '0');
        }
        return text.toString();
    }

    int dimensions() {
        return values.length;
    }

    int byteCount() {
        return Integer.BYTES + values.length;
    }

    void writeTo(ByteBuffer buffer) {
        buffer.putInt(values.length).put(values);
    }

    float cosine(Vector other) {
        byte[] these = values;
        byte[] those = other.values;
        int sum = 0;
        for (int i = 0; i < these.length; i++) {
            sum += these[i] * those[i];
        }
        return sum * inverseNorm * other.inverseNorm;
    }

    /** Returns one bit for each dimension, set where the value is positive. */
    long[] signs() {
        long[] signs = new long[signWords(values.length)];
        for (int i = 0; i < values.length; i++) {
            signs[i >>> 6] |= (long) (-values[i] >>> 31) << i;
        }
        return signs;
    }

    static int signWords(int dimensions) {
        return (dimensions + Long.SIZE - 1) / Long.SIZE;
    }
}
