# The small words that shape a Spanish sentence. ../en/meaning.yml explains each list. Accents do not matter.

negators: >-
  no, nunca, jamás, ni, tampoco, nadie, sin, ningún, ninguna, ninguno, ya no, evita, evite, evitar, eviten, evitá, evitando,
  no debe, no debes, no deben, absténgase de, abstente de, cero, en ningún caso, bajo ninguna circunstancia, evites,
  evítalo, evítelo, debes evitar, debe evitar, hay que evitar, procura evitar, mejor evitar, abstenerse de, abstenerte de,
  se abstenga de, no deberá, no deberás, no deberías, no debería, de ningún modo, de ninguna manera,
  bajo ningún concepto, en absoluto, imposible, carece de, carecen de, olvídate de, fuera del alcance de, lejos de

nothing: nada

# In Spanish two negatives make one: "no cuesta nada".
negatives_agree: true

comparatives: >-
  superar, supera, supere, exceder, exceda, superior a, inferior a, más de, menos de, superen, excedan, sobrepasar,
  sobrepase, rebasar, rebase, pases de, pase de, pasar de, por encima de, por debajo de

negative_prefixes: in, im, des

agreeing: sí, claro que sí, así es, por supuesto que sí, desde luego que sí, efectivamente, en efecto, afirmativo
disagreeing: >-
  no, lamentablemente no, por desgracia no, desafortunadamente no, me temo que no, para nada, en absoluto, claro que no,
  lastimosamente no, desgraciadamente no, lo siento pero no, negativo

contrasts: >-
  pero, aunque, sin embargo, no obstante, eso sí, dicho esto, aun así, mientras tanto, lo que sí, ahora bien, si bien,
  con todo, de todos modos, de todas formas, de todas maneras, entre nosotros
joints: >-
  sino, mientras que, mientras, en cambio, así que, por lo que, porque, ya que, pues, puesto que, luego, entonces, además,
  de lo contrario, por eso, por tanto, frente a, dado que, de modo que, de manera que, por lo tanto, por consiguiente,
  por el contrario, asimismo, así como, igual que, al igual que, lo cual, a diferencia de, seguido de
links: y, e, o, u, con
alternatives: o, u
subjects: >-
  no, se, te, le, lo, les, nos, es, son, está, están, hay, puede, puedes, pueden, debe, debes, tiene, tienes, tú, usted, yo,
  ya, me, os, nosotros, ustedes, vos, sí, será, tendrás, tendrá, podrás, podrá, deberás, deberá, tienen, tenemos, podemos,
  esto, eso, tampoco

conditions: >-
  si, cuando, en caso de, a menos que, salvo, salvo que, excepto, siempre que, siempre y cuando, hasta que, una vez,
  en cuanto, a no ser que, en lugar de, en vez de, para evitar, incluso si, salvo si, aun si, aun cuando, en caso de que,
  en el caso de, por si, con tal de que, a condición de que, con la condición de que, suponiendo que, tan pronto como,
  apenas, cada vez que, para prevenir, para que no, a excepción de, con excepción de, ni siquiera

prepositions: >-
  con, para, por, en, desde, sobre, tras, durante, entre, mediante, antes de, después de, dentro de, hasta, hacia, según,
  al, debido a, contra, a causa de, a través de, acerca de, respecto a, fuera de

bounds:
  before_value:
    at most: >-
      hasta, como máximo, máximo, máximo de, máxima de, no más de, menos de, menor de, menores de, menor a, inferior a,
      inferiores a, por debajo de, dentro de, dentro de los, dentro de las, tope de, a más tardar, ≤, <, un máximo de,
      no superior a, no mayor de, no mayor a, no supere, no superen, no exceda, no exceda de, sin superar, sin exceder,
      como mucho, a lo sumo, límite de, máx, menores a, en un plazo de, como tarde
    at least: >-
      al menos, por lo menos, como mínimo, mínimo, mínimo de, mínima de, no menos de, más de, mayor de, mayores de, mayor a,
      mayores a, superior a, superiores a, por encima de, a partir de, a partir de los, desde, después de, ≥, un mínimo de,
      cuando menos, como poco, no inferior a, no menor de, no menor a, arriba de, más allá de, supera, superan, supere,
      superen, exceda, mín
    before: antes de, antes del, antes de las, antes de los, antes del día, hasta el, hasta las, hasta el día
    after: después de, después del, después de las, después del día, a partir del, a partir de las, tras, pasado el, pasadas las
  after_value:
    at most: o menos, o inferior, como máximo, máximo, como mucho, a lo sumo, como tope, a más tardar
    at least: o más, o superior, o mayor, o mayores, como mínimo, mínimo, por lo menos, en adelante, para arriba, +
    before: antes, de antelación, de anticipación, de anticipo, de adelanto, previos, previas, anteriores
    after: después, más tarde, siguientes, posteriores

directions: de, desde, a, hasta

weakeners: puede, puedes, pueden, podría, podrías, podrían, podrá, podrás, podés, quizá, quizás

rates: por, cada, al, a la, /, por cada

times: vez, veces
every: cada
frequencies:
  hour: cada hora
  day: diario, diaria, diariamente, a diario, diarios, diarias, cada día, todos los días, cada noche, todas las noches, cada mañana
  week: semanal, semanalmente, cada semana, todas las semanas
  fortnight: quincenal, quincenalmente, cada quincena
  month: mensual, mensualmente, cada mes, todos los meses
  quarter: trimestral, trimestralmente, cada trimestre
  year: anualmente, cada año, todos los años

out_of: de, sobre, /
levels: bajo, medio, alto

own_parts: >-
  palabras, frases, párrafos, puntos clave, pasos, cosas, formas, opciones, consejos, razones, oraciones, maneras, motivos,
  alternativas, recomendaciones

references: >-
  §, sección, apartado, página, paso, parte, capítulo, cláusula, artículo, párrafo, fuente, opción, punto, pág, art, inciso,
  anexo, pasaje

undertakings: >-
  además, también, incluye, incluido, incluida, recibirás, recibirá, tendrás, tendrá, obtendrás, te, le, nos encargamos,
  automáticamente, siempre, nunca, de paso, encima, todo, toda, cualquier, doble, mitad, incluyen, incluimos, incluidos,
  viene con, recibes, tienes derecho, tiene derecho, os, les, nos ocupamos, nosotros, vamos a, damos, daremos, enviamos,
  enviaremos, mandamos, hacemos, haremos, adicionalmente, igualmente, incluso, por si fuera poco, de por vida, todos, todas,
  entero, completo

manners: >-
  lo siento, siento, sentimos, lamento, lamentamos, disculpa, disculpe, disculpas, perdón, perdona, gracias, me alegra,
  me alegro, nos alegra, encantado, encantada, con gusto, gusto, placer, enhorabuena, felicidades, hola, buenos días,
  buenas tardes, buenas noches, estimado, estimada, saludo, saludos, suerte, cuídate, cuídese, espero, esperamos, ojalá,
  disfruta, disfrute, entiendo, entendemos, comprendo, comprendemos, comprensible, agradezco, agradecemos, imagino, sé que,
  algo más, otra duda, otra pregunta, alguna duda, cualquier duda, más dudas, buena pregunta, excelente pregunta,
  estoy aquí, aquí estoy, a tu disposición, a su disposición, a sus órdenes, quedo atento, quedo atenta, no te preocupes,
  no se preocupe, no dudes en, no dude en, no hay problema, sin problema, no pasa nada, tranquilo, tranquila, tranquilidad,
  preocupación, preocupa, molestia, molestias, frustrante, ánimo, genial, estupendo, fantástico, dime, dígame, vaya, uy, ay,
  qué pena, qué bien, disculpen, perdone, agradecido, nos complace, un gusto, felicitaciones, buen día, querido, querida,
  atentamente, cordialmente, abrazo, que te mejores, deseo, deseamos, disfrutes, disfruten, entendible, me hago cargo,
  sé lo, ya sé, suena, ayudarte en algo, otra cosa, otra consulta, cualquier cosa, más preguntas, gran pregunta,
  estamos aquí, aquí estamos, a tus órdenes, a la orden, quedamos atentos, quedo pendiente, para servirte, no te preocupés,
  no te apures, no te agobies, no se apure, descuida, no dudes, no dude, ningún problema, no hay de qué, faltaría más,
  calma, preocupante, preocupado, preocupada, angustia, agobio, estrés, susto, nervios, fastidio, incordio, lío, rabia,
  molesto, frustración, lástima, ilusión, emoción, alegría, encanta, maravilloso, increíble, chévere, qué padre, qué bueno,
  buenísimo, valiente, mereces, no estás solo, no estás sola, uf, ups, oh, ah, jaja, que tengas buen, que tengas un,
  que tenga buen, que tenga un

aside: Por cierto, mi vecino acaba de pintar su valla.

filler: >-
  el, la, los, las, un, una, unos, unas, uno, lo, le, les, me, te, se, nos, os, mi, mis, tu, tus, su, sus, yo, ti, usted,
  ustedes, vos, él, ella, ellos, ellas, ello, nosotros, nuestro, nuestra, nuestros, nuestras, tuyo, tuya, suyo, suya,
  contigo, conmigo, a, de, del, ante, que, quien, quienes, cual, cuales, como, donde, cuánto, cuánta, cuántos, cuántas,
  este, esta, estos, estas, esto, ese, esa, esos, esas, eso, aquí, ahí, allí, es, son, soy, eres, somos, ser, sea, sean,
  será, serán, sería, era, fue, sido, siendo, están, estás, estoy, estamos, estar, esté, estén, estará, estarán, ha, han,
  has, he, hemos, hay, haya, hayas, haber, habrá, tiene, tienen, tienes, tengo, tenemos, tener, tenga, tengas, ten, tenés,
  puede, pueden, puedes, puedo, podemos, poder, podrá, podrás, podrán, podría, pueda, puedas, podés, posible, hace, hacen,
  haces, hacemos, hacer, hacerlo, haz, haga, hagas, hecho, va, van, vas, vamos, ir, ve, da, dan, dar, damos, darte, darle,
  doy, queda, quedan, quiere, quieres, quieras, quiera, desea, deseas, prefieres, prefiere, saber, sabes, ver, decir, dice,
  usa, use, usar, uso, utiliza, utilice, utilizar, realiza, realice, realizar, cuenta con, contamos con, encuentra,
  encontrarás, trata, pasa, sí, claro, por supuesto, desde luego, por favor, muy, mucho, mucha, muchos, muchas, más, menos,
  poco, poca, tan, tanto, bastante, todo, toda, todos, todas, cada, cualquier, cualquiera, algo, alguien, algún, alguna,
  alguno, algunos, algunas, otro, otra, otros, otras, mismo, misma, propio, propia, ambos, ambas, también, ya, aún, todavía,
  así, bien, bueno, buena, buen, mejor, perfecto, fácil, sencillo, simplemente, basta, basta con, realmente, totalmente,
  completamente, exactamente, aproximadamente, alrededor, cerca de, casi, normalmente, generalmente, suele, suelen,
  actualmente, ahora, hoy, pronto, después, antes, primero, primer, primera, segundo, finalmente, por último, momento, vez,
  veces, tiempo, cosa, cosas, forma, manera, modo, caso, tipo, parte, paso, pasos, opción, opciones, ejemplo, detalle,
  detalles, información, pregunta, duda, dudas, ayuda, ayudar, ayudarte, ayudarle, importante, nota, ojo, recuerda,
  recuerde, ten en cuenta, tenga en cuenta, toma en cuenta, no olvides, no olvide, asegúrate, asegúrese, no solo,
  no importa, lamentablemente, desafortunadamente, por desgracia, me temo, depende, resumen, total, número, persona,
  personas, cliente, clientes, usuario, a través, directamente, correspondiente, siguiente, siguientes, vale, explico,
  fuente, sección, apartado, explicar, aclarar, aclaración, proceso, experiencia, satisfacción, confianza, rápido,
  rápidamente, útil, idea, verdad, tema, asunto, situación, comento, cuento, indico, informo, mira, oye, fíjate, amigo,
  amiga, prometo, vosotros, vuestro, vuestra, mío, mía, tuyos, tuyas, consigo, aquel, aquella, aquello, cuyo, cuya, dicho,
  dicha, tal, acá, allá, sos, sois, eran, fueron, serían, seas, estaba, estado, estaría, estés, estáis, había, habría,
  hubiera, existe, existen, tenéis, tenido, tendrás, tendrá, tendrán, tendría, tengan, tenía, podéis, podrías, podrían,
  podremos, puedan, hago, hará, harás, haremos, haría, hagan, hazlo, hágalo, haciendo, hecha, hechos, voy, vayas, irá, das,
  dé, daremos, dará, dado, pon, ponga, poner, pone, ponte, póngase, quedar, quedará, quede, querés, quisiera, gustaría,
  desee, prefieras, sabe, sepas, verás, verá, ves, vea, digo, decirte, decirle, usas, usando, utilizas, realizan, efectuar,
  efectúa, proceder, cuentas con, cuentan con, encontrar, encuentras, encuentran, ubicado, ubicada, situado, situada,
  tratarse, ocurre, sucede, resulta, parece, significa, supone, consiste, corresponde, aplica, aplican, intenta, intente,
  procura, procure, sírvase, rogamos, favor de, porfa, pues bien, ok, listo, dale, de acuerdo, seguro que, sin duda,
  de hecho, en realidad, básicamente, prácticamente, absolutamente, perfectamente, justo, precisamente, concretamente,
  específicamente, especialmente, sobre todo, aprox, más o menos, en torno a, habitualmente, usualmente, por lo general,
  en general, a menudo, a veces, ahorita, a continuación, en primer lugar, en segundo lugar, tercero, en resumen,
  en definitiva, en pocas palabras, es decir, o sea, por cierto, por ejemplo, etc, varios, varias, demás, ciertos, ciertas,
  suficiente, demasiado, poquito, pocos, pocas, mismos, mismas, gran, buenos, excelente, ideal, práctico, cómodo,
  cómodamente, fácilmente, sencilla, simple, breve, rápida, súper, probablemente, posiblemente, quizá, quizás, tal vez,
  rato, lugar, formas, maneras, casos, carácter, aspecto, cuestión, concepto, trámite, gestión, procedimiento, preguntas,
  noticia, noticias, dato, tip, recordatorio, recordar, te recuerdo, le recuerdo, recordá, tené en cuenta, ten presente,
  tenga presente, tener en cuenta, cabe destacar, cabe señalar, cabe mencionar, no se te olvide, afortunadamente,
  por suerte, desgraciadamente, lastimosamente, sinceramente, obviamente, dependiendo, respecto, conforme, mencionado,
  indicado, indica, indicamos, informamos, señalar, explicarte, ayudo, ayudamos, apoyarte, orientarte, gente, usuarios,
  actual, habitual, específico, concreto, pertinente, sorpresa, sorpresas, prisa, complicaciones, vale la pena,
  merece la pena, importa, especial, especiales, efectivamente, aplicamos, aplicar, aplicable, aplicables, incluso, sí que,
  claro que sí, uses, hayan, sin más, sin falta, sin prisa, sin complicaciones, justamente, dentro, junto, pudiera,
  pudieras, tuviera, tuvieras, tendrías, tenerlo, tenlo, hacerla, haré, darlo, saberlo, vemos, veas, dices, pones, ponemos,
  pongas, quedo, quedas, quedamos, quédate, encuentres, prefiero, pasar, pasan, pase, pasen, toma, tomar, tome, cuentan,
  funciona, asciende, corresponda, ocurrido, surge, contarte, contarle, cuéntame, cuéntanos, aclaro, resumo, explique,
  oriento, indicar, indicarle, indicarte, indicando, ayude, apoyar, acuérdate, muchísimo, propios, propias, igual,
  igualmente, resto, temas, en principio, a mano, a la mano, tranqui, eh
