package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CyclesTest {
    @Test
    void aCycleIsFoundExactlyWhereThereIsOneAndIsARealPath() {
        Random random = new Random(8);
        for (int round = 0; round < 500; round++) {
            Map<Integer, List<Integer>> parents = new HashMap<>();
            com.google.common.graph.MutableGraph<Integer> graph = com.google.common.graph.GraphBuilder.directed()
                    .allowsSelfLoops(true)
                    .build();
            for (int edge = random.nextInt(9); edge > 0; edge--) {
                int child = random.nextInt(8);
                int parent = random.nextInt(8);
                parents.computeIfAbsent(child, it -> new ArrayList<>()).add(parent);
                graph.putEdge(child, parent);
            }
            List<Integer> cycle = Cycles.find(parents).orElse(List.of());

            assertThat(!cycle.isEmpty()).isEqualTo(com.google.common.graph.Graphs.hasCycle(graph));
            IntStream.range(1, cycle.size())
                    .forEach(i -> assertThat(parents.get(cycle.get(i - 1))).contains(cycle.get(i)));
        }
    }

    @Test
    void aLongCycleIsDescribedByItsFirstTwentyNames() {
        List<String> names =
                IntStream.rangeClosed(1, 21).mapToObj(String::valueOf).toList();
        assertThat(Cycles.describe(names).toString()).endsWith("\"19\" → \"20\" → ….");
        assertThat(Cycles.describe(names.subList(0, 20)).toString()).endsWith("\"19\" → \"20\".");
    }
}
