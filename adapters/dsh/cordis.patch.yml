- insert:
    - id: belay
      name: dsh-belay
