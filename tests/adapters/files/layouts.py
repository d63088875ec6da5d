"""Invented statements in other banks' layouts. Each holds the three lines of samples.py."""

from tests.adapters.files.samples import UTR

LAYOUTS = {
    "IDFC First, with a summary above and counts below": f"""STATEMENT OF ACCOUNT
ACCOUNT NUMBER,10012345678
STATEMENT PERIOD,01-Feb-2027 TO 15-Feb-2027
Opening Balance,Total Debit,Total Credit,Closing Balance
"1,00,000.00",593.85,"1,34,550.00","2,33,956.15"
Transaction Date,Value Date,Particulars,Cheque No.,Debit,Credit,Balance
03-Feb-2027,03-Feb-2027,NEFT/{UTR}/GATEWAY,,,"1,34,550.00","2,34,550.00"
03-Feb-2027,03-Feb-2027,IMPS/SELLER,,582.05,,"2,33,967.95"
14-Feb-2027,14-Feb-2027,CHARGES,,11.80,,"2,33,956.15"
,,Total,,593.85,"1,34,550.00","2,33,956.15"
Total number of Debits,2
Total number of Credits,1
End of the Statement
""",
    "IndusInd, with a type beside both amounts": f"""Bank Reference,Value Date,Type,Payment Narration,Debit,Credit,\
Available Balance
'S3,14 Feb 2027,Debit,CHARGES,11.80,-,233956.15
'S2,03 Feb 2027,Debit,IMPS/SELLER,582.05,-,233967.95
'S1,03 Feb 2027,Credit,N/{UTR}/GATEWAY,-,134550.00,234550.00
""",
    "Bank of Baroda, with empty columns": f"""TRAN DATE,,VALUE DATE,NARRATION,,CHQ.NO.,WITHDRAWAL(DR),DEPOSIT(CR),\
BALANCE(INR)
14/02/2027,,14/02/2027,CHARGES,,,11.80,,"2,33,956.15Cr"
03/02/2027,,03/02/2027,IMPS/SELLER,,,582.05,,"2,33,967.95Cr"
03/02/2027,,03/02/2027,NEFT-{UTR}-GATEWAY,,,,"1,34,550.00","2,34,550.00Cr"
15/02/2027 10:12,,,,,,,,Page 1 of 1
""",
    "Union, with marks in brackets": f"""Tran Id,Tran Date,Remarks,Amount (Rs.),Balance (Rs.)
S1,03/02/2027,NEFT:GATEWAY {UTR},134550.00 (Cr),234550.00 (Cr)
S2,03/02/2027,IMPS/SELLER,582.05 (Dr),233967.95 (Cr)
S3,14/02/2027,CHARGES,11.80 (Dr),233956.15 (Cr)
""",
    "Federal, whose Tran Type is no direction": f"""Date,Value Date,Particulars,Tran Type,Tran ID,Cheque Details,\
Withdrawals,Deposits,Balance,Dr/Cr
,,Opening Balance,,,,,,100000.00,Cr
03-FEB-2027,03-FEB-2027,NFT/{UTR}/GATEWAY,TFR,S1,,,134550.00,234550.00,Cr
03-FEB-2027,03-FEB-2027,IMPS/SELLER,TFR,S2,,582.05,,233967.95,Cr
14-FEB-2027,14-FEB-2027,CHARGES,C,S3,,11.80,,233956.15,Cr
,,GRAND TOTAL,,,,593.85,134550.00,,
""",
    "IDBI, with marks that end in a dot": f"""Srl,Txn Date,Value Date,Description,Cheque No,CR/DR,CCY,Amount (INR),\
Balance (INR)
1,14/02/2027 09:00:00 PM,14/02/2027,CHARGES,,Dr.,INR,11.80,"2,33,956.15"
2,03/02/2027 01:00:00 PM,03/02/2027,IMPS/SELLER,,Dr.,INR,582.05,"2,33,967.95"
3,03/02/2027 09:00:00 AM,03/02/2027,NEFT-{UTR}-GATEWAY,,Cr.,INR,"1,34,550.00","2,34,550.00"
""",
    "Standard Chartered, with today's balances": f"""Account Name,Account Number,Currency,Current Balance
Current a/c,'22510012345,INR,"9,000.00 CR"
Account transactions shown:,01/02/2027 To 15/02/2027
Date,Transaction,Currency,Deposit,Withdrawal,Running Balance
14/02/2027,CHARGES,INR,,11.80,"233,956.15"
03/02/2027,IMPS SELLER,INR,,582.05,"233,967.95"
03/02/2027,NEFT {UTR} GATEWAY,INR,"134,550.00",,"234,550.00"

Current Balance,"INR 9,000.00 CR"
Available Balance,,,,,"INR 9,000.00 CR"
""",
    "Kotak, with both directions under one heading": f"""Date,Narration,Chq/Ref No,Withdrawal (Dr)/ Deposit (Cr),Balance
01-02-2027,B/F,,,"1,00,000.00(Cr)"
03-02-2027,NEFT GATEWAY,{UTR},"1,34,550.00(Cr)","2,34,550.00(Cr)"
03-02-2027,IMPS SELLER,,582.05(Dr),"2,33,967.95(Cr)"
14-02-2027,CHARGES,,11.80(Dr),"2,33,956.15(Cr)"
""",
    "RazorpayX, with an amount too": f"""transaction_id,amount,currency,credit,debit,balance,utr,mode,created_at
txn_1,134550,INR,134550,0,234550,{UTR},NEFT,03/02/2027 09:00:00
txn_2,582.05,INR,0,582.05,233967.95,603400000001,IMPS,03/02/2027 10:00:00
txn_3,11.8,INR,0,11.8,233956.15,,,14/02/2027 10:00:00
""",
    "a signed amount, and two texts": f"""Post Date,Description,Additional Narrative,Amount,Ledger Balance
2027-02-03,NEFT,{UTR},"134,550.00","234,550.00"
2027-02-03,IMPS,SELLER,-582.05,"233,967.95"
2027-02-14,CHARGES,,-11.80,"233,956.15"
""",
    "debits with a minus sign": f"""Date,Details,Money In,Money Out,Balance
03 Feb 27,NEFT {UTR},134550.00,,234550.00
03 Feb 27,IMPS,,-582.05,233967.95
14 Feb 27,CHARGES,,-11.80,233956.15
""",
    "a type that is a direction": f"""Date,Mode,Type,Transaction Type,Remarks,Txn Amount,Balance After Transaction
03FEB2027,NEFT,ONLINE,CREDIT,{UTR},134550.00,234550.00
03FEB2027,IMPS,ONLINE,DEBIT,SELLER,582.05,233967.95
14FEB2027,,BRANCH,DEBIT,CHARGES,11.80,233956.15
""",
    "headings on two rows": f"""Value,Transaction,Description,Amount,,Running
Date,Date,,Debit,Credit,Balance
01/02/2027,03/02/2027,NEFT {UTR},,134550.00,234550.00
03/02/2027,03/02/2027,IMPS,582.05,,233967.95
14/02/2027,14/02/2027,CHARGES,11.80,,233956.15
""",
    "one heading over two columns": f"""Date,Particulars,Amount,,Balance
,,Withdrawals,Deposits,
03/02/2027,NEFT {UTR},,134550.00,234550.00
03/02/2027,IMPS,582.05,,233967.95
Date,Particulars,Amount,,Balance
,,Withdrawals,Deposits,
14/02/2027,CHARGES,11.80,,233956.15
""",
    "a heading twice": f"""Date,Date,Remarks,Remarks,Debit,Credit,Balance
03/02/2027,03/02/2027,NEFT,{UTR},,134550.00,234550.00
03/02/2027,03/02/2027,IMPS,,582.05,,233967.95
14/02/2027,14/02/2027,CHARGES,,11.80,,233956.15
""",
    "pages, each with its totals": f"""Post Date,Details,Chq.No.,Debit,Credit,Balance
,Brought Forward,,,,100000.00Cr
03/02/27,NEFT {UTR[:6]},,,134550.00,234550.00Cr
,{UTR[6:]} GATEWAY,,,,
03/02/27,IMPS,,582.05,,233967.95Cr
,Total,,582.05,134550.00,
,Carried Forward,,,,233967.95Cr
Page No. 1,,,,,
STATEMENT OF ACCOUNT,,,,,
Account No :,6012345678,,,,
Post Date,Details,Chq.No.,Debit,Credit,Balance
,Brought Forward,,,,233967.95Cr
14/02/27,CHARGES,,11.80,,233956.15Cr
,Total,,11.80,0.00,
,Carried Forward,,,,233956.15Cr
""",
    "no running balance": f"""Opening Balance : 100000    Closing Balance : Rs. 233956.15 Cr
Date,Description,Withdrawal,Deposit
03/02/2027,NEFT {UTR},,134550.00
03/02/2027,IMPS,582.05,
14/02/2027,CHARGES,11.80,
""",
}
