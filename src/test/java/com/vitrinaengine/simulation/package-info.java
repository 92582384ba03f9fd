/**
 * The whole product on a virtual clock, through a bad quarter of an hour that is made up from a seed.
 *
 * <p>A {@code Scenario} deals out the {@code Action}s of workspace A, of its sites and of the machine, and the {@code
 * Misbehaviour}s of workspace B. They act on the {@code World} of fake sites and jobs, and on Vitrina through its API. The
 * {@code Model} works out what was truly broken, with none of the product's code. Each {@code Property} holds that against
 * what A's channels were told.
 */
package com.vitrinaengine.simulation;
