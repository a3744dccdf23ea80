package org.madrigal.core.internal.device;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.madrigal.core.internal.hosting.Owner;

/** Keeps each owner's items in order, and lets the owners take turns, so that one that floods delays only itself. */
public final class FairQueue<T> {
    private final Map<Owner, Set<T>> byOwner = new LinkedHashMap<>();
    private int size;

    public void add(Owner owner, T item) {
        byOwner.computeIfAbsent(owner, unused -> new LinkedHashSet<>()).add(item);
        size++;
    }

    public boolean remove(Owner owner, T item) {
        Set<T> items = byOwner.get(owner);
        if (items == null || !items.remove(item)) {
            return false;
        }
        if (items.isEmpty()) {
            byOwner.remove(owner);
        }
        size--;
        return true;
    }

    public @Nullable T poll() {
        if (size == 0) {
            return null;
        }
        Map.Entry<Owner, Set<T>> first = byOwner.entrySet().iterator().next();
        Owner owner = first.getKey();
        Set<T> items = first.getValue();
        T item = items.iterator().next();
        remove(owner, item);
        if (!items.isEmpty() && byOwner.size() > 1) {
            byOwner.remove(owner);
            byOwner.put(owner, items);
        }
        return item;
    }

    public int size() {
        return size;
    }

    public int sizeOf(Owner owner) {
        return byOwner.getOrDefault(owner, Set.of()).size();
    }
}
