"""Razorpay's payment gateway, and RazorpayX for payouts. One payment of ours is one order of theirs."""
