# How each region (ISO 3166 code) writes. A region that is not listed puts the day first, writes 1,234.56,
# and is expected to answer in English. Phone numbers follow the phonenumbers library.

# 03/04 is 4 March.
month_first: US PR GU AS VI MP UM PH FM MH PW BZ CN JP KR TW HU MN

# 1.234,56
decimal_comma: >
  AD AL AM AO AR AT AZ BA BE BF BG BI BJ BO BR BY CD CF CG CI CL CM CO CR CU CV CY CZ DE DJ DK DZ EC EE ES FI FO FR
  GA GE GF GL GN GP GQ GR GW HR HT HU ID IS IT KG KZ LA LT LU LV MA MC MD ME MG MK ML MQ MR MZ NC NE NL NO PF PL PT
  PY RE RO RS RU RW SE SI SK SM SN SR ST TD TG TJ TL TM TN TR UA UY UZ VA VE VN XK YT

# The language of an answer too short to tell.
languages:
  es: AR BO CL CO CR CU DO EC ES GQ GT HN MX NI PA PE PY SV UY VE

# A name that several currencies share means the first, except in the regions listed.
shared_currency_names:
  dollar:
    {USD: US, AUD: AU KI NR TV, BBD: BB, BMD: BM, BND: BN, BSD: BS, BZD: BZ, CAD: CA, FJD: FJ, GYD: GY, HKD: HK,
     JMD: JM, KYD: KY, LRD: LR, NAD: NA, NZD: NZ CK NU, SBD: SB, SGD: SG, SRD: SR, TTD: TT, TWD: TW,
     XCD: AG AI DM GD KN LC MS VC}
  peso: {MXN: MX, ARS: AR, CLP: CL, COP: CO, CUP: CU, DOP: DO, PHP: PH, UYU: UY}
  pound: {GBP: GB, EGP: EG, LBP: LB, SDG: SD, SYP: SY}
  penny: {GBP: GB}
  cent:
    {USD: US, AUD: AU, CAD: CA, HKD: HK, NZD: NZ, SGD: SG, ZAR: ZA, MXN: MX, ARS: AR, COP: CO, PEN: PE,
     EUR: AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK SM VA XK}
  rupee: {INR: IN, LKR: LK, MUR: MU, NPR: NP, PKR: PK, SCR: SC}
  krone: {SEK: SE, DKK: DK FO GL, ISK: IS, NOK: "NO"}
  franc: {CHF: CH LI, XAF: CF CG CM GA GQ TD, XOF: BF BJ CI GW ML NE SN TG}
  yen sign: {JPY: JP, CNY: CN}
