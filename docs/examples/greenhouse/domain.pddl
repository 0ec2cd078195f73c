; A gardener waters plants with a can that holds enough for one place.
(define (domain greenhouse)
  (:requirements :adl :action-costs)
  (:types place plant)
  (:predicates (at ?p - place) (path ?from ?to - place) (tap ?p - place) (full)
               (grows ?x - plant ?p - place) (watered ?x - plant))
  (:functions (metres ?from ?to - place) (total-cost))

  (:action walk
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (path ?from ?to))
    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) (metres ?from ?to))))

  (:action fill
    :parameters (?p - place)
    :precondition (and (at ?p) (tap ?p) (not (full)))
    :effect (and (full) (increase (total-cost) 2)))

  (:action pour
    :parameters (?p - place)
    :precondition (and (at ?p) (full))
    :effect (and (not (full))
                 (forall (?x - plant) (when (grows ?x ?p) (watered ?x)))
                 (increase (total-cost) 1))))
