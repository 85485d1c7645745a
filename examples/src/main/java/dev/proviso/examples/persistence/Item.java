package dev.proviso.examples.persistence;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

@Entity
public class Item {
    @Id
    @GeneratedValue
    @Nullable
    Long id;

    int price;
}
