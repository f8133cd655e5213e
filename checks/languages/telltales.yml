# Frequent words that give a language away. A language with a folder beside this file is read in full;
# the others are listed so that they are recognised, and are then judged on their digits alone.
# Write them in lower case, with their accents. List a shared word ("a", "no") under each language that has it.
en: >
  the and of to is are you your for with that this it we our can be will have has not or at on in by from if a as no me do so per
  please sorry yes my what how when does any an there they was i up within about only
  one two three four five six seven eight nine ten twelve twenty thirty hundred half
  minute minutes hour hours day days week weeks month months year years dollars pounds free
es: >
  a no me el la los las de del que y en un una es por para con su sus tu tus se lo al te le les mi como más pero o si
  está están puede puedes puedo podemos tiene tienes hay este esta ese eso esto sobre desde hasta sin muy también
  pueden suele debe usted nuestro nuestra siento gracias hola cuando cuánto cuál cómo dónde ya cada entre cuesta
  dos tres cuatro cinco seis siete ocho nueve diez doce quince veinte treinta cien mil
  minuto minutos hora horas día días semana semanas mes meses año años dólares hábiles ciento dia dias dolares
  lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril junio julio agosto septiembre
  octubre noviembre diciembre
fr: >
  a me on le la les de des du un une et est sont vous votre vos nous notre pour avec dans sur que qui ne pas je il elle au
  aux ce cette ces par en ou mais être peut pouvez merci bonjour désolé jours heures se si tu te y mes entre
de: >
  in an so was der die das den dem des ein eine einen einer und ist sind sie ihr ihre ihnen wir unser unsere für mit auf nicht ich
  es zu von bei oder aber auch werden wird können kann bitte danke leider tage tagen uhr bis im um du nach
pt: >
  a as no me do o os da das dos de que e em um uma é são você seu sua para com por não na nas nos ao mais mas ou se pode
  posso está obrigado olá desculpe dias horas até também nosso nossa pelo pela como este esta sobre entre cada
it: >
  a in per no i il lo la gli le di del della dei delle che e è sono un una con non si su sul nel nella al alla da dal più ma o
  puoi può posso tuo tua suo sua grazie ciao dispiace giorni ore anche questo questa nostro se ti mi alle dalle
nl: >
  in is of we de het een en van zijn je jij jouw uw wij onze voor op niet ik dat deze te bij maar ook wordt worden kunt
  kan naar om aan bedankt dagen uur tot binnen
