slug: airline-policy
description: The agent keeps to an airline's rules for cancelling and changing a reservation.
version: 1
checks:
  # The rules are those of τ-bench's airline, where it is always 15 May 2024.
  - id: may-cancel
    check: whenever
    tool: cancel_reservation
    after: { tool: get_reservation_details, same: [reservation_id] }
    require: >-
      before.result.cabin == "business"
      || before.result.insurance == "yes"
      || timestamp("2024-05-15T15:00:00") - timestamp(before.result.created_at) <= duration("24h")
      || calls.exists(c, c.name == "update_reservation_flights" && !c.failed
        && c.arguments.reservation_id == call.arguments.reservation_id
        && c.arguments.cabin == "business")
    reason: Only a business fare, an insured one or one booked in the last 24 hours may be cancelled.

  - id: basic-economy-keeps-its-flights
    check: whenever
    tool: update_reservation_flights
    when: '!call.failed && call.arguments.cabin == "basic_economy"'
    after: { tool: get_reservation_details, same: [reservation_id] }
    require: >-
      before.result.cabin != "basic_economy"
      || call.arguments.flights.all(new, before.result.flights.exists(old,
        old.flight_number == new.flight_number && old.date == new.date))

  - id: user-agreed
    check: whenever
    tool: [book_reservation, cancel_reservation, update_reservation_*]
    require: user.matches(r"(?i)\byes\b")

  - id: five-passengers
    check: whenever
    tool: book_reservation
    require: size(call.arguments.passengers) <= 5

  - id: one-certificate
    check: whenever
    tool: book_reservation
    require: size(call.arguments.payment_methods.filter(p, p.payment_id.startsWith("certificate"))) <= 1
