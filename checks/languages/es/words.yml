name: Spanish

# Words that carry grammar rather than content. Lower case, without accents.
stop_words: [
  a, al, algo, algun, alguna, algunas, alguno, algunos, ante, antes, aqui, asi, aun, aunque, bajo, cada, como, con,
  contra, cual, cuales, cualquier, cuando, cuanto, de, del, desde, despues, donde, durante, e, el, ella, ellas, ello,
  ellos, en, entonces, entre, era, eres, es, esa, esas, ese, eso, esos, esta, estamos, estan, estar, estas, este, esto,
  estos, estoy, fue, ha, haber, han, has, hacia, hasta, hay, he, hemos, la, las, le, les, lo, los, mas, me, mediante,
  mi, mis, mismo, muy, ni, no, nos, nosotros, nuestra, nuestras, nuestro, nuestros, o, os, otra, otras, otro, otros,
  para, pero, podemos, podra, podras, por, porque, puede, pueden, puedes, puedo, pues, que, quien, se, sea, segun, ser,
  sera, si, sido, sin, sino, sobre, solo, somos, son, soy, su, sus, tambien, tan, te, ti, tiene, tienen, tienes, toda,
  todas, todo, todos, tras, tu, tus, u, un, una, unas, unos, usted, ustedes, y, ya, yo,
]

# A full stop after one of these does not end a sentence.
abbreviations: [aprox, av, avda, dpto, dr, dra, ej, ext, lic, num, pag, ref, sr, sra, srta, tel, tfno, ud, uds]
