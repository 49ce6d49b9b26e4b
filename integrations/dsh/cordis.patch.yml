- insert:
    - id: golem
      name: golem-dsh
