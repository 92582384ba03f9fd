package com.vitrinaengine.core;

import java.util.List;

/** The resource does not exist, or belongs to another workspace. A caller must not be able to tell which. */
public final class NotFound extends Refusal {
    public NotFound(String kind) {
        super(new Phrase("There is no such " + kind + ".", List.of()));
    }
}
