"""Invented files. Every bank's holds the same three lines, and every gateway's the same sale and refund."""

import csv
import zipfile
from datetime import date
from io import BytesIO
from xml.sax.saxutils import escape

UTR = "AXISCN0000000001"
OPENING, CLOSING = 1_00_000_00, 2_33_956_15
MOVES = [(date(2027, 2, 3), 1_34_550_00), (date(2027, 2, 3), -582_05), (date(2027, 2, 14), -11_80)]

BANKS = {
    "hdfc": f"""HDFC BANK Ltd.,,,,,,
,,,,Account No :50200012345678   Current,,
,,,,OD Limit :0   Currency :INR,,
********,********,********,********,********,********,********
Date,Narration,Chq./Ref.No.,Value Dt,Withdrawal Amt.,Deposit Amt.,Closing Balance
********,********,********,********,********,********,********
03/02/27,NEFT CR-UTIB0000001-GATEWAY-{UTR},{UTR},03/02/27,,134550.00,234550.00
03/02/27,IMPS-SELLER ONE,0000603400000001,03/02/27,582.05,,233967.95
14/02/27,CHARGES WITH GST,,14/02/27,11.80,,233956.15

********,********,********,********,********,********,********
STATEMENT SUMMARY  :-,,,,,,
Opening Balance,,,,Debits,Credits,Closing Bal
100000.00,,,,593.85,134550.00,233956.15
,,,,Dr Count,Cr Count,
,,,,2,1,
Generated On:,15-Feb-2027 10:00,,,,,
---  End Of Statement ---,,,,,,
""",
    "hdfc-delimited": f"""
  Date     ,Narration          ,Value Dat,Debit Amount   ,Credit Amount  ,Chq/Ref Number   ,Closing Balance
 03/02/27  ,NEFT CR-GATEWAY-AXI,03/02/27 ,      0.00     , 134550.00     ,{UTR} ,  234550.00
 03/02/27  ,IMPS-SELLER ONE    ,03/02/27 ,    582.05     ,      0.00     ,0000603400000001 ,  233967.95
 14/02/27  ,CHARGES WITH GST   ,14/02/27 ,     11.80     ,      0.00     ,0000000000000000 ,  233956.15
""",
    "icici-current": f"""DETAILED STATEMENT
Transactions List - EXAMPLE MARKET (INR) - 000405001234
No.,Transaction ID,Value Date,Txn Posted Date,ChequeNo.,Description,Cr/Dr,Transaction Amount(INR),Available Balance(INR)
1,S101,03/02/2027,03/02/2027 07:55:29 AM,-,NEFT-{UTR}-GATEWAY,CR,"1,34,550.00","2,34,550.00"
2,S102,03/02/2027,03/02/2027 12:05:00 PM,-,MMT/IMPS/603400000001/SELLER,DR,582.05,"2,33,967.95"
3,S103,14/02/2027,14/02/2027 11:59:59 PM,-,CHARGES WITH GST,DR,11.80,"2,33,956.15"
""",
    "icici-retail": f""",Account Number,000405001234 ( INR ) - EXAMPLE MARKET
,S No.,Value Date,Transaction Date,Cheque Number,Transaction Remarks,Withdrawal Amount (INR ),\
Deposit Amount (INR ),Balance (INR )
,1,03/02/2027,03/02/2027,-,NEFT-{UTR[:9]},0.00,134550.00,234550.00
,,,,,{UTR[9:]}-GATEWAY,,,
,2,03/02/2027,03/02/2027,-,MMT/IMPS/603400000001/SELLER,582.05,0.00,233967.95
,3,14/02/2027,14/02/2027,-,CHARGES WITH GST,11.80,0.00,233956.15
,Legends Used in Account Statement
,1. INFT - Internal Fund Transfer
""",
    "sbi": f"""Account Number     :\t_00000030012345678
Drawing Power      :\t0.00
Balance on 1 Feb 2027 :\t1,00,000.00
Txn Date\tValue Date\tDescription\tRef No./Cheque No.\tBranch Code\t        Debit\tCredit\tBalance\t
3 Feb 2027\t3 Feb 2027\tBY TRANSFER-NEFT*UTIB0000001*{UTR}*GATEWAY\t\t4430\t \t1,34,550.00\t2,34,550.00
3 Feb 2027\t3 Feb 2027\tTO TRANSFER, SELLER ONE\t603400000001\t4430\t582.05\t \t2,33,967.95
14 Feb 2027\t14 Feb 2027\tCHARGES WITH GST\t\t4430\t11.80\t \t2,33,956.15

**This is a computer generated statement and does not require a signature
""",
    "axis-retail": f"""Statement of Account No - 912010012345678 for the period (From : 01-02-2027 To : 15-02-2027)

Tran Date,CHQNO,PARTICULARS,DR,CR,BAL,SOL
03-02-2027,-,NEFT/{UTR}/GATEWAY, ,134550.00,234550.00,248
03-02-2027,-,IMPS/P2A/603400000001,582.05, ,233967.95,248
14-02-2027,-,CHARGES WITH GST,11.80, ,233956.15,248

Please tell us of any error, in writing, within a month.
""",
    "axis-current": f"""S.No,Transaction Date (dd/mm/yyyy),Value Date (dd/mm/yyyy),Particulars,Amount(INR),\
Debit/Credit,Balance(INR),Cheque Number,Branch Name(SOL)
1,,,OPENING BALANCE,,,"\t1,00,000.00",,
2,03/02/2027,03/02/2027,NEFT/{UTR}/GATEWAY,"\t1,34,550.00",CR,"\t2,34,550.00",,PUNE (248)
3,03/02/2027,03/02/2027,IMPS/P2A/603400000001,"\t582.05",DR,"\t2,33,967.95",,PUNE (248)
4,14/02/2027,14/02/2027,CHARGES WITH GST,"\t11.80",DR,"\t2,33,956.15",,PUNE (248)
5,,,TRANSACTION TOTAL DR/CR,"593.85/1,34,550.00",,,,
6,,,CLOSING BALANCE,,,"\t2,33,956.15",,
""",
    "kotak": f"""Sl. No.,Transaction Date,Value Date,Description,Chq / Ref No.,Amount,Dr / Cr,Balance,Dr / Cr
1,14-02-2027 19:40:46,14-02-2027,CHARGES WITH GST,,11.80,DR,"2,33,956.15",CR
2,03-02-2027 12:05:00,03-02-2027,IMPS SELLER ONE,IMPS-603400000001,582.05,DR,"2,33,967.95",CR
3,03-02-2027 07:55:29,03-02-2027,NEFT {UTR} GATEWAY,NEFTINW-1,"1,34,550.00",CR,"2,34,550.00",CR
Closing balance,as on 15/02/2027,"INR 2,33,956.15"
""",
}

MT940 = f""":20:FEB27
:25:50200012345678
:28C:1/1
:60F:C270201INR100000,
:61:2702030203CR134550,00NTRFNONREF//B1
:86:/INF/NEFT CR-UTIB0000001-GATEWAY-{UTR[:7]}
{UTR[7:]}
:61:2702030203D582,05NTRF603400000001
:61:2702140214RC11,8NCHGNONREF
:86:CREDIT TAKEN BACK
:62F:C270214INR233956,15
:64:C270214INR1,00
-
"""


def _camt_money(rupees, direction):
    return f'<Amt Ccy="INR">{rupees}</Amt><CdtDbtInd>{direction}</CdtDbtInd>'


CAMT = f"""<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>
<Acct><Id><Othr><Id>50200012345678</Id></Othr></Id></Acct>
<Bal><Tp><CdOrPrtry><Cd>OPBD</Cd></CdOrPrtry></Tp>{_camt_money("100000", "CRDT")}</Bal>
<Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp>{_camt_money("233956.15", "CRDT")}</Bal>
<TxsSummry><TtlCdtNtries><Sum>134550</Sum></TtlCdtNtries><TtlDbtNtries><Sum>593.85</Sum></TtlDbtNtries></TxsSummry>
<Ntry>{_camt_money("134550.00", "CRDT")}<Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2027-02-03</Dt></BookgDt>
<NtryDtls><TxDtls><Refs><EndToEndId>{UTR}</EndToEndId></Refs>{_camt_money("1", "CRDT")}</TxDtls></NtryDtls></Ntry>
<Ntry>{_camt_money("582.05", "DBIT")}<Sts>BOOK</Sts><BookgDt><DtTm>2027-02-02T19:00:00Z</DtTm></BookgDt></Ntry>
<Ntry>{_camt_money("11.8", "DBIT")}<RvslInd>true</RvslInd><Sts>BOOK</Sts><ValDt><Dt>2027-02-14</Dt></ValDt></Ntry>
<Ntry>{_camt_money("5.00", "DBIT")}<Sts><Cd>PDNG</Cd></Sts></Ntry>
</Stmt></BkToCstmrStmt></Document>
"""

GATEWAYS = {
    "bridge": f"""settlement_id,utr,settled_on,type,reference,gateway_id,amount,fee,tax,currency
setl_1,{UTR},2027-02-03,payment,pay_ours,ch_1,1000.00,5.00,0.90,INR
setl_1,{UTR},2027-02-03,refund,rf_ours,re_1,-400.00,0.00,0.00,INR
""",
    "razorpay": f"""transaction_entity,entity_id,amount,currency,fee (exclusive tax),tax,debit,credit,order_receipt,\
dispute_id,settlement_id,settled_at,settlement_utr,settled_by
payment,ch_1,1000.00,INR,5.00,0.90,0,994.10,pay_ours,,setl_1,03/02/2027 10:43:23,{UTR},Razorpay
refund,re_1,400.00,INR,0,0,400.00,0,pay_ours,,setl_1,46421.4468,{UTR},Razorpay
""",
    "cashfree": f"""Id,Net Settlement Amount,Status,UTR No.,Settlement Date,Settlement Charge,Settlement Tax
setl_1,594.10,PAID,{UTR},2027-02-03 10:43:23,0.00,0.00

** Settlement Reconciliation Details **
Event Id,Event Type,Sale Type,Event Currency,Event Amount,Event Settlement Amount,UTR,Merchant Reference Id,\
CashFree Reference Id,Net Settlement Amount,Transaction Service Charge,Txn ST/GST
ev_1,PAYMENT,CREDIT,INR,1000.00,994.10,{UTR},pay_ours,ch_1,994.10,5.00,0.90
re_1,REFUND,DEBIT,INR,400.00,-400.00,{UTR},pay_ours,ch_1,994.10,5.00,0.90
""",
    "stripe": """automatic_payout_id,automatic_payout_effective_at_utc,balance_transaction_id,currency,gross,fee,net,\
reporting_category,source_id,charge_id,payment_metadata[hisaab_payment]
setl_1,2027-02-02 19:00:00,txn_1,inr,1000.00,5.90,994.10,charge,ch_1,ch_1,pay_ours
setl_1,2027-02-02 19:00:00,txn_2,inr,-400.00,0.00,-400.00,refund,re_1,ch_1,pay_ours
""",
}


def rows_of(text):
    return list(csv.reader(text.splitlines(), delimiter="\t" if "\tBalance" in text else ","))


def html(rows):
    cells = ("".join(f"<td><b>{escape(cell)}</b>&nbsp;</td>" for cell in row) for row in rows)
    return "<html><body><table>\n" + "".join(f"<tr>{row}</tr>\n" for row in cells) + "</table></body></html>"


def _cell(address, value):
    if isinstance(value, date):
        return f'<c r="{address}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
    return f'<c r="{address}"><v>{value}</v></c>'


def xlsx(*sheets, more_xml=""):
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(1, len(sheets) + 1)

    def relationships(*targets):
        items = (f'<Relationship Id="r{n}" Type="{links}/{kind}" Target="{to}"/>' for n, kind, to in targets)
        namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{"".join(items)}</Relationships>'

    names = "".join(f'<sheet name="Sheet{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    parts = {
        "_rels/.rels": relationships((1, "officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{links}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relationships(*((n, "worksheet", f"worksheets/sheet{n}.xml") for n in numbers)),
        "xl/styles.xml": f'<styleSheet {main}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    }
    for n, rows in zip(numbers, sheets, strict=True):
        data = "".join(
            f'<row r="{y}">{"".join(_cell(f"{chr(65 + x)}{y}", value) for x, value in enumerate(row))}</row>'
            for y, row in enumerate(rows, 1)
        )
        parts[f"xl/worksheets/sheet{n}.xml"] = f"<worksheet {main}><sheetData>{data}{more_xml}</sheetData></worksheet>"
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return content.getvalue()


def _delimited(rows, delimiter):
    return "".join(delimiter.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def _numeric(cell):
    plain = cell.strip().replace(",", "")
    return float(plain) if "." in plain and plain.lstrip("-").replace(".", "", 1).isdigit() else cell


# The ways in which people save a table.
SAVINGS = {
    "as downloaded": lambda text: text,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR and no last line end": lambda text: text.replace("\n", "\r").rstrip("\r"),
    "semicolons": lambda text: "sep=;\n" + _delimited(rows_of(text), ";"),
    "tabs": lambda text: _delimited(rows_of(text), "\t"),
    "title and blank rows": lambda text: '"Example" Market, February\n,,,\n' + text + "\n,,,\n \n",
    "padded to one width": lambda text: _delimited([row + [""] * (20 - len(row)) for row in rows_of(text)], ","),
    "web page": lambda text: html(rows_of(text)),
    "workbook": lambda text: xlsx([["Notes"]], [[_numeric(cell) for cell in row] for row in rows_of(text)]),
}
