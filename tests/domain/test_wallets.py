from collections import Counter
from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from domain import wallets
from domain.ledger import Entry, Posting

WALLET, DEBT = "wallet:b_1", "buyer_debt:b_1"


@given(st.lists(st.tuples(st.sampled_from([WALLET, DEBT]), st.integers(-1000, 1000)), max_size=30))
def test_a_buyer_has_a_balance_or_a_debt_whatever_is_posted_in_whatever_order(moves):
    wallet, debits, net = wallets.Wallet(0, 0), Counter(), 0
    for number, (account, debit) in enumerate(moves):
        entries = (Entry(account, debit), Entry("suspense", -debit))
        posting = Posting(f"jrn:{number}", "journal", 0, "INR", datetime(2027, 1, 4, tzinfo=UTC), entries)
        for booked in wallets.apply(wallet, posting.wallet, posting):
            debits.update({entry.account: entry.amount for entry in booked.entries})
            assert debits[WALLET] <= 0 <= debits[DEBT]
        net -= debit
        assert (wallet.balance, wallet.debt) == (-debits[WALLET], debits[DEBT]) == (max(net, 0), max(-net, 0))
