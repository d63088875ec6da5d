"""Cards through Stripe's PaymentIntents. An intent is created, committed, and only then confirmed."""
