package com.vitrinaengine.history;

import com.google.common.base.Preconditions;
import com.google.common.primitives.Longs;
import java.util.Arrays;
import java.util.BitSet;

/** A stream of bits in which small numbers take little room: Exp-Golomb codes, and columns of them. */
final class Bits {
    private final BitSet bits;
    private int position;

    Bits() {
        bits = new BitSet();
    }

    Bits(byte[] bytes) {
        bits = BitSet.valueOf(bytes);
    }

    byte[] toBytes() {
        return bits.toByteArray();
    }

    void write(long value, int width) {
        for (long ones = width == 64 ? value : value & ((1L << width) - 1); ones != 0; ones &= ones - 1) {
            bits.set(position + Long.numberOfTrailingZeros(ones));
        }
        position += width;
    }

    long read(int width) {
        long value = 0;
        for (int i = 0; i < width; i++) {
            value |= bits.get(position++) ? 1L << i : 0;
        }
        return value;
    }

    /** Any number from 0 to 2^62. */
    void writeNumber(long number) {
        int width = log2(number + 1);
        position += width;
        bits.set(position++);
        write(number + 1, width);
    }

    long readNumber() {
        int width = bits.nextSetBit(position) - position;
        Preconditions.checkState(width >= 0 && width < 63, "A stored block is damaged");
        position += width + 1;
        return (1L << width | read(width)) - 1;
    }

    /** Reads a number that sizes an array or a loop, and must not exhaust memory or time if it is damaged. */
    int readSize(int most) {
        long size = readNumber();
        Preconditions.checkState(size <= most, "A stored block is damaged");
        return (int) size;
    }

    /** Writes the least value, then each value's distance from it, with as many plain low bits as suits this column best. */
    void writeColumn(long[] values) {
        long least = Longs.min(values);
        writeNumber(least << 1 ^ least >> 63);
        int spread = 64 - Long.numberOfLeadingZeros(Longs.max(values) - least);
        if (spread == 0) {
            writeNumber(0);
            return;
        }
        int best = 0;
        long bestCost = Long.MAX_VALUE;
        for (int low = 0; low <= spread; low++) {
            long cost = 0;
            for (long value : values) {
                cost += low + 2L * log2(((value - least) >> low) + 1);
            }
            if (cost < bestCost) {
                best = low;
                bestCost = cost;
            }
        }
        writeNumber(best + 1L);
        for (long value : values) {
            writeNumber((value - least) >> best);
            write(value - least, best);
        }
    }

    long[] readColumn(int count) {
        long zigzag = readNumber();
        long[] values = new long[count];
        Arrays.fill(values, zigzag >>> 1 ^ -(zigzag & 1));
        int low = readSize(Long.SIZE + 1) - 1;
        for (int i = 0; low >= 0 && i < count; i++) {
            long high = readNumber();
            values[i] += high << low | read(low);
        }
        return values;
    }

    private static int log2(long positive) {
        return 63 - Long.numberOfLeadingZeros(positive);
    }
}
