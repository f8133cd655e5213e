# What is written alike in every language. A language with no folder of its own is read with these alone.

# Units that convert exactly into another. Any other unit is its own base.
sizes:
  millisecond: 0.001 second
  minute: 60 second
  hour: 3600 second
  day: 86400 second
  week: 604800 second
  fortnight: 1209600 second
  trimester: 3 month
  semester: 6 month
  year: 12 month
  decade: 120 month
  business week: 5 business day
  mcg: 0.000001 g
  mg: 0.001 g
  kg: 1000 g
  tonne: 1000000 g
  oz: 0.0625 lb
  mm: 0.001 m
  cm: 0.01 m
  km: 1000 m
  ft: 12 in
  ml: 0.001 l
  KB: 0.001 MB
  GB: 1000 MB
  TB: 1000000 MB
  Kbps: 0.001 Mbps
  Gbps: 1000 Mbps
  Wh: 0.001 kWh
  MWh: 1000 kWh
  kW: 1000 W
  basis point: 0.01 %

units:
  "%": ["%"]
  millisecond: [ms]
  second: [s, 秒]
  minute: [min, 分钟, 分鐘]
  hour: [h, 小时, 小時, 時間]
  day: [天]
  mcg: [mcg, μg]
  mg: [mg]
  g: [g]
  kg: [kg, kgs]
  lb: [lb, lbs]
  oz: [oz]
  fl oz: [fl oz, fl. oz]
  mm: [mm]
  cm: [cm]
  m: [m]
  km: [km, kms]
  m2: [m2]
  ft: [ft]
  in: [in]
  mile: [mi]
  ml: [ml]
  l: [l]
  km/h: [km/h, kph, kmh]
  mph: [mph]
  KB: [kb, kib]
  MB: [mb, mib]
  GB: [gb, gib]
  TB: [tb, tib]
  Kbps: [kbps, kb/s, kbit/s]
  Mbps: [mbps, mb/s, mbit/s]
  Gbps: [gbps, gb/s, gbit/s]
  Wh: [wh]
  kWh: [kwh]
  MWh: [mwh]
  W: [w]
  kW: [kw]
  mAh: [mah]
  V: [v]
  IU: [iu]
  kcal: [kcal]
  °C: [°c, oc]
  °F: [°f]
  degree: [°]

# Units only when they touch a small number and are in lower case: "54p" and "30s", but not "5 in all" or "1080p".
only_when_joined: [c, in, p, s]

# Signs that may stand before or after an amount. Lower-case names are resolved in regions.yml.
currencies:
  dollar sign: [$]
  pound: [£]
  yen sign: [¥]
  rupee: [rs, rs.]
  krone: [kr, kr.]
  AUD: [a$, au$, aud$]
  BRL: [r$]
  BTC: [₿]
  CAD: [c$, ca$, can$, cad$]
  CNY: [rmb, 元]
  EUR: [€]
  GEL: [₾]
  HKD: [hk$]
  ILS: [₪]
  INR: [₹]
  JPY: [円]
  KRW: [₩]
  MXN: [mx$, mex$]
  NGN: [₦]
  NZD: [nz$, nzd$]
  PHP: [₱]
  PLN: [zł]
  RUB: [₽]
  SGD: [s$]
  THB: [฿]
  TRY: [₺]
  UAH: [₴]
  USD: [us$, usd$, 美元]
  VND: [₫]

# Codes that are also everyday words (ALL, COP, PEN, PHP, TRY) are left out.
currency_codes: >
  AED ARS AUD BDT BGN BRL BTC CAD CHF CLP CNY CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR ISK JPY KES KRW KWD LKR MXN
  MYR NGN NOK NPR NZD PKR PLN QAR SAR SEK SGD THB TWD UAH USD UYU VND XAF XOF ZAR

hundredths:
  cent: [¢, c]
  penny: [p]

scales: {k: 1000, m: 1000000, mn: 1000000, mm: 1000000, b: 1000000000, bn: 1000000000}

halves:
  am: [am, a.m]
  pm: [pm, p.m]

# A name with one of these endings is a link even without "https://", "www." or a path.
# Endings that are also file types (md, py, sh, rs, zip) are left out.
domain_endings: >
  com org net edu gov mil int info biz io ai co app dev me tv ly gg xyz example test invalid
  agency bank blog care center chat city clinic cloud club coop dental digital energy finance health help insure
  legal life link live market media museum network news online page school services shop site social store studio
  support systems tech travel website wiki world
  ae ar at au be br ca ch cl cn cz de dk es eu fi fr gr hk hu ie il in it jp ke kr mx my ng nl no nz pe ph pk pt
  ro ru sa se sg tr tw ua uk us uy ve vn za

# A name with one of these endings is no link even with a path: "Node.js/Deno".
file_endings: [css, csv, doc, docx, html, jpeg, jpg, js, json, md, pdf, php, png, py, toml, ts, txt, xml, yaml, yml]
